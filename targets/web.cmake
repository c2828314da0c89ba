# The CMake toolchain file for games in a browser. scripts/players installs it beside their libraries.

# Your own emsdk, or else the Emscripten that scripts/players installs.
if(NOT "$ENV{EMSDK}" STREQUAL "")
    set(ssf_emscripten "$ENV{EMSDK}/upstream/emscripten")
elseif(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(ssf_emscripten "$ENV{XDG_CACHE_HOME}/ssf/players/emscripten/tools")
else()
    set(ssf_emscripten "$ENV{HOME}/.cache/ssf/players/emscripten/tools")
endif()
include("${ssf_emscripten}/cmake/Modules/Platform/Emscripten.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/search.cmake")

# Every file of a program must agree on these.
set(SSF_TARGET_FLAGS "-fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128")
set(CMAKE_C_FLAGS_INIT "${SSF_TARGET_FLAGS}")
set(CMAKE_CXX_FLAGS_INIT "${SSF_TARGET_FLAGS}")
