# The static libraries of one target, from Debian's source packages. scripts/players builds this project.
#
# Each library is a list of files, and only of those that SSF uses. Their own build scripts would spend longer on
# probing the compiler than this spends on compiling, and several have no CMake or install no pkg-config file.

cmake_minimum_required(VERSION 3.20)
project(ssf_libraries LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "A folder for each source package, named after it")
set(prefix "${CMAKE_INSTALL_PREFIX}")

set(CMAKE_C_FLAGS "-Os -DNDEBUG -ffunction-sections -fdata-sections -w ${SSF_TARGET_FLAGS}")
set(CMAKE_CXX_FLAGS "${CMAKE_C_FLAGS}")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${prefix}/lib")
include_directories("${prefix}/include")

if(EMSCRIPTEN)
    # Emscripten turns SSE into WebAssembly's own vectors.
    set(sse -msse2 -DEMSCRIPTEN)
endif()

include(library.cmake)
include(base.cmake)
include(sdl.cmake)
include(pictures.cmake)
include(text.cmake)
include(sound.cmake)
include(video.cmake)
if(WIN32 OR EMSCRIPTEN)
    include(compiler.cmake)
endif()
