cmake_minimum_required(VERSION 3.20)
project(ssf VERSION 0.1.0 LANGUAGES CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" ssf_is_top_level)
option(SSF_TESTS "Build the tests and examples" ${ssf_is_top_level})
option(SSF_INSTALL "Install the toolchain with this project" ${ssf_is_top_level})
option(SSF_WERROR "Treat compiler warnings as errors" OFF)
if(ssf_is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/targets.cmake)

add_subdirectory(runtime/abi)
add_subdirectory(runtime/value)
add_subdirectory(runtime/match)
if(TARGET ssf_core)
    add_subdirectory(runtime/headless)
endif()

add_subdirectory(compiler/base)
add_subdirectory(compiler/ast)
add_subdirectory(compiler/ir)
add_subdirectory(compiler/check)
add_subdirectory(compiler/emit)
add_subdirectory(compiler/jit)

add_subdirectory(compiler/tools/pack)
add_subdirectory(compiler/driver)

include(cmake/package.cmake)

if(SSF_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
