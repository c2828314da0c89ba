# What even a game with no window needs, and deflate.

header_only(include/CLI share/cmake/CLI11)
licence(CLI11 "${SOURCES}/cli11/LICENSE")
header_only(include/fast_float)
licence(fast_float /usr/share/doc/libfast-float-dev/copyright)
header_only(include/xxhash.h)
licence(xxhash "${SOURCES}/xxhash/LICENSE")
header_only(include/nlohmann share/cmake/nlohmann_json)
licence(nlohmann_json "${SOURCES}/nlohmann-json3/LICENSE.MIT")

if(MINGW)
    # Wine's headers only declare what Windows offers, so a game holds nothing of them.
    licence(mingw-w64 "${SOURCES}/mingw-w64/COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt"
        "${SOURCES}/mingw-w64/mingw-w64-libraries/winpthreads/COPYING" WITHOUT "=+\nHeaders and IDLs imported.*")
endif()

if(EMSCRIPTEN)
    set(system "${EMSCRIPTEN_ROOT_PATH}/system/lib")
    licence(emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE" "${system}/libc/musl/COPYRIGHT")
endif()

library(utf8proc FROM utf8proc MODULE libutf8proc LICENCE LICENSE.md
    FILES utf8proc.c HEADERS utf8proc.h PUBLIC -DUTF8PROC_STATIC OPTIONS -O2)

configure_file("${SOURCES}/pcre2/src/pcre2.h.generic" "${prefix}/include/pcre2.h" COPYONLY)
configure_file("${SOURCES}/pcre2/src/config.h.generic" pcre2/config.h COPYONLY)
configure_file("${SOURCES}/pcre2/src/pcre2_chartables.c.dist" pcre2/pcre2_chartables.c COPYONLY)
library(pcre2-8 FROM pcre2 MODULE libpcre2-8 LICENCE ./LICENCE
    FILES src/pcre2_*.c
    EXCEPT "pcre2_(chartables|convert|dfa_match|dftables|fuzzsupport|jit_m.*|jit_test|printint|serialize|ucptables)"
    INCLUDES src PUBLIC -DPCRE2_STATIC
    OPTIONS -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_PCRE2_8 -DSUPPORT_UNICODE)
target_sources(pcre2-8 PRIVATE "${PROJECT_BINARY_DIR}/pcre2/pcre2_chartables.c")
target_include_directories(pcre2-8 PRIVATE "${PROJECT_BINARY_DIR}/pcre2")

library(z FROM zlib MODULE zlib LICENCE LICENSE
    FILES *.c EXCEPT "gz.*|infback" HEADERS zlib.h zconf.h OPTIONS -O2)
