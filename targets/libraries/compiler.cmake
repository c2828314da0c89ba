# What only the compiler needs.

library(fmt FROM fmtlib LICENCE LICENSE.rst FILES src/format.cc HEADERS include/fmt INCLUDES include)
cmake_package(fmt fmt::fmt fmt)

header_only(include/stb)
licence(stb /usr/share/doc/libstb-dev/copyright)

# Debian's source has it as one header, which needs no TLS library.
if(WIN32)
    file(COPY "${SOURCES}/cpp-httplib/httplib.h" DESTINATION "${prefix}/include")
    file(CONFIGURE OUTPUT "${prefix}/lib/pkgconfig/cpp-httplib.pc"
        CONTENT "Name: cpp-httplib\nDescription: A web server\nVersion: 0\nLibs: -lws2_32\n")
    licence(cpp-httplib "${SOURCES}/cpp-httplib/LICENSE")
    set(antlr_libs -lole32)
endif()

library(harfbuzz-subset FROM harfbuzz LICENCE COPYING USES harfbuzz UNITY
    FILES src/hb-subset*.cc src/graph/gsubgpos-context.cc EXCEPT hb-subset-repacker
    OPTIONS -DHB_NO_DRAW -fno-exceptions -fno-rtti -fno-threadsafe-statics)

set(runtime runtime/src)
header_only(include/utf8 include/utf8.h include/utf8cpp)
file(COPY "${SOURCES}/antlr4-cpp-runtime/${runtime}/" DESTINATION "${prefix}/include/antlr4-runtime"
    FILES_MATCHING PATTERN *.h)
library(antlr4-runtime FROM antlr4-cpp-runtime LICENCE LICENSE.txt UNITY
    FILES ${runtime}/*.cpp ${runtime}/*/*.cpp ${runtime}/tree/*/*.cpp INCLUDES ${runtime}
    PUBLIC -DANTLR4CPP_STATIC OPTIONS -O2 LIBS ${antlr_libs})
set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 11)
if(EMSCRIPTEN)
    # Before C++20, libc++ refuses one of its maps; but from C++17 on, one of its files does not compile.
    set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 20)
    target_compile_options(antlr4-runtime PRIVATE -fno-char8_t)
    set_source_files_properties("${SOURCES}/antlr4-cpp-runtime/${runtime}/ANTLRInputStream.cpp" PROPERTIES
        COMPILE_OPTIONS -std=gnu++11 SKIP_UNITY_BUILD_INCLUSION ON)
endif()
file(STRINGS "${SOURCES}/antlr4-cpp-runtime/VERSION" version)
cmake_package(antlr4-runtime antlr4_static antlr4-runtime "set(ANTLR_VERSION ${version})"
    [[get_filename_component(ANTLR4_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include/antlr4-runtime" ABSOLUTE)]])

# MD5, for the ids of Ren'Py's translations. Its config.h would only say that a target is big-endian.
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/md/config.h" CONTENT "")
library(md FROM libmd MODULE libmd LICENCE COPYING FILES src/md5.c HEADERS include/md5.h
    OPTIONS "-I${CMAKE_CURRENT_BINARY_DIR}/md")

# For Tiled's maps. Of Zstandard, only the decoder, and that without its assembly.
library(pugixml FROM pugixml LICENCE LICENSE.md FILES src/pugixml.cpp HEADERS src/*.hpp)
library(zstd FROM libzstd MODULE libzstd LICENCE LICENSE
    FILES lib/common/*.c lib/decompress/*.c EXCEPT "pool|threading" HEADERS lib/zstd.h lib/zstd_errors.h
    OPTIONS -DZSTD_DISABLE_ASM -DZSTD_TRACE=0)
