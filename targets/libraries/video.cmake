# The compiler reads WebM on every target. A browser has decoders of its own.

library(webm FROM libwebm LICENCE LICENSE.TXT PATENTS.TXT
    FILES webm_parser/src/*.cc HEADERS webm_parser/include/webm/*.h INTO webm INCLUDES webm_parser webm_parser/include)

if(EMSCRIPTEN)
    return()
endif()

# Its own script writes its headers and lists its files. In plain C, they are the same for every target.
set(written "${CMAKE_CURRENT_BINARY_DIR}/vpx")
if(NOT EXISTS "${written}/libvpx_srcs.txt")
    file(MAKE_DIRECTORY "${written}")
    execute_process(
        COMMAND "${CMAKE_COMMAND}" -E env --unset=CC --unset=CXX "${SOURCES}/libvpx/configure"
            --target=generic-gnu --disable-vp8-encoder --disable-vp9-encoder
            --disable-multithread --disable-examples --disable-tools --disable-docs --disable-unit-tests
            --disable-webm-io --disable-libyuv --size-limit=4096x4096
        WORKING_DIRECTORY "${written}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    execute_process(
        COMMAND make target=libs vp8_rtcd.h vp9_rtcd.h vpx_dsp_rtcd.h vpx_scale_rtcd.h vpx_version.h libvpx_srcs.txt
        WORKING_DIRECTORY "${written}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
file(STRINGS "${written}/libvpx_srcs.txt" files REGEX "/.*\\.c$")
library(vpx FROM libvpx LICENCE LICENSE PATENTS FILES ${files} HEADERS vpx/*.h INTO vpx INCLUDES . OPTIONS -O3 LIBS -lm)
target_include_directories(vpx PRIVATE "${written}")
