# The CMake toolchain file for games that run on any x86-64 Linux. scripts/players installs it beside their libraries.

set(CMAKE_SYSTEM_PROCESSOR x86_64)
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")

# A program needs the glibc that it was linked against, so scripts/players installs a compiler with an old one.
set(ssf_cache "$ENV{HOME}/.cache")
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(ssf_cache "$ENV{XDG_CACHE_HOME}")
endif()
set(ssf_tools "${ssf_cache}/ssf/players/old-glibc/bin/x86_64-conda-linux-gnu")
if(EXISTS "${ssf_tools}-g++")
    set(CMAKE_C_COMPILER "${ssf_tools}-gcc")
    set(CMAKE_CXX_COMPILER "${ssf_tools}-g++")
else()
    set(CMAKE_C_COMPILER gcc)
    set(CMAKE_CXX_COMPILER g++)
endif()

set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -pthread")
