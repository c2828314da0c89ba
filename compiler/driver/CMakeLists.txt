find_package(CLI11 REQUIRED)

ssf_library(ssf_driver USES ssf_base ssf_check ssf_strings)
target_link_libraries(ssf_driver PRIVATE CLI11::CLI11)
# For build_settings.h.
target_include_directories(ssf_driver PUBLIC "${CMAKE_CURRENT_BINARY_DIR}")

if(TARGET ssf_parse AND TARGET ssf_emit)
    target_link_libraries(ssf_driver PUBLIC ssf_parse)
    add_subdirectory(commands)
    if(TARGET ssf_headless)
        add_subdirectory(play)
    endif()
endif()
