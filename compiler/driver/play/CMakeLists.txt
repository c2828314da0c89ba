find_package(Threads REQUIRED)

ssf_library(ssf_play USES ssf_driver ssf_emit ssf_headless ssf_image_writer $<TARGET_NAME_IF_EXISTS:ssf_jit>
    Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(commands)
