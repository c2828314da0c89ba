# The CMake toolchain file for 64-bit Windows games, built on Linux. scripts/players installs it beside their libraries.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")

set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

find_program(SSF_WINE wine)
if(SSF_WINE)
    set(CMAKE_CROSSCOMPILING_EMULATOR "${SSF_WINE}")
endif()
