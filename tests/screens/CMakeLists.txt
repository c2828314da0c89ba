if(NOT TARGET ssf_sdl OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()
find_package(X11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(screens_test ${sources})
ssf_configure(screens_test)
target_link_libraries(screens_test PRIVATE ssf_test_main ssf_play ssf_sdl X11::X11)
target_compile_definitions(screens_test PRIVATE
    SSF_SSFC="$<TARGET_FILE:ssfc>" SSF_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CATCH_CONFIG_FAST_COMPILE)
target_compile_options(screens_test PRIVATE -O0)
add_dependencies(screens_test ssfc-play)
# One folder below the build's own, like ssfc, so that it finds the toolchain's files.
set_target_properties(screens_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/tests>")
# Xlib's macros take names such as None and Status.
set_source_files_properties(x_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

set(environment "LSAN_OPTIONS=suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt'"
    "FONTCONFIG_FILE=${CMAKE_CURRENT_SOURCE_DIR}/fonts.conf")
# Each tag is a CTest test with an X server of its own.
foreach(tag play menus typing stage stagecraft video pictures sound decoding text fonts theme developer controls speech
        maps)
    add_test(NAME screens/${tag} COMMAND screens_test "[${tag}]" --warn NoTests)
    set_tests_properties(screens/${tag} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endforeach()
