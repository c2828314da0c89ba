# What only ssfc.exe needs.

library(fmt FROM fmtlib LICENCE LICENSE.rst FILES src/format.cc HEADERS include/fmt INCLUDES include)
cmake_package(fmt fmt::fmt fmt)

header_only(include/stb)
licence(stb /usr/share/doc/libstb-dev/copyright)

set(runtime runtime/src)
header_only(include/utf8 include/utf8.h include/utf8cpp)
file(COPY "${SOURCES}/antlr4-cpp-runtime/${runtime}/" DESTINATION "${prefix}/include/antlr4-runtime"
    FILES_MATCHING PATTERN *.h)
library(antlr4-runtime FROM antlr4-cpp-runtime LICENCE LICENSE.txt UNITY
    FILES ${runtime}/*.cpp ${runtime}/*/*.cpp ${runtime}/tree/*/*.cpp INCLUDES ${runtime}
    PUBLIC -DANTLR4CPP_STATIC OPTIONS -O2 LIBS -lole32)
set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 11)
file(STRINGS "${SOURCES}/antlr4-cpp-runtime/VERSION" version)
cmake_package(antlr4-runtime antlr4_static antlr4-runtime "set(ANTLR_VERSION ${version})"
    [[get_filename_component(ANTLR4_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include/antlr4-runtime" ABSOLUTE)]])
