find_package(antlr4-runtime REQUIRED)
find_program(SSF_ANTLR4 antlr4 REQUIRED DOC "The ANTLR 4 tool")

# ANTLR 4.10 changed the format of the tables that the tool writes for the runtime.
if(NOT DEFINED SSF_ANTLR4_VERSION)
    execute_process(COMMAND "${SSF_ANTLR4}" OUTPUT_VARIABLE banner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "4\\.[0-9]+" version "${banner}")
    set(SSF_ANTLR4_VERSION "${version}" CACHE INTERNAL "")
endif()
if((SSF_ANTLR4_VERSION VERSION_LESS 4.10 AND ANTLR_VERSION VERSION_GREATER_EQUAL 4.10) OR
   (SSF_ANTLR4_VERSION VERSION_GREATER_EQUAL 4.10 AND ANTLR_VERSION VERSION_LESS 4.10))
    message(FATAL_ERROR "The ANTLR tool (${SSF_ANTLR4_VERSION}) and its runtime (${ANTLR_VERSION}) "
        "must be on the same side of 4.10")
endif()

set(out "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Clang 14 refuses one header of the 4.9 runtime, which no parser needs. This copy of the list is found first.
file(READ "${ANTLR4_INCLUDE_DIR}/antlr4-runtime.h" headers)
string(REPLACE "#include \"misc/InterpreterDataReader.h\"" "" headers "${headers}")
file(CONFIGURE OUTPUT "${out}/antlr4-runtime.h" CONTENT "${headers}" @ONLY)

# The keywords' tokens, and a list of alternatives for each form.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS builtins.def)
file(READ builtins.def table)
set(row_start "\nSSF_(STATEMENT|KEYWORD)\\(\"([a-z_]+)\", ([a-z_]+),")
string(REGEX MATCHALL "${row_start}" rows "${table}")
set(tokens "")
foreach(list all plain with_block)
    set(${list}_words "")
endforeach()
foreach(row IN LISTS rows)
    string(REGEX MATCH "${row_start}" row "${row}")
    set(word "${CMAKE_MATCH_2}")
    list(APPEND all_words "'${word}'")
    list(APPEND ${CMAKE_MATCH_3}_words "'${word}'")
    string(TOUPPER "${word}" token)
    # System headers define these as macros.
    if(token MATCHES "^(TRUE|FALSE)$")
        string(APPEND token _WORD)
    endif()
    string(APPEND tokens "${token}: '${word}';\n")
endforeach()
foreach(list all plain with_block)
    list(JOIN ${list}_words " | " ${list})
endforeach()
configure_file(SsfTokens.g4.in "${out}/SsfTokens.g4" @ONLY)
configure_file(SsfKeywords.g4.in "${out}/SsfKeywords.g4" @ONLY)
# ANTLR looks for imports in one folder.
configure_file(SsfLexer.g4 "${out}/SsfLexer.g4" COPYONLY)

add_custom_command(
    OUTPUT "${out}/SsfTokens.cpp" "${out}/SsfTokens.h" "${out}/SsfParser.cpp" "${out}/SsfParser.h"
    COMMAND "${SSF_ANTLR4}" -Werror -Dlanguage=Cpp -no-listener -package ssf::grammar -o "${out}" -lib "${out}"
        "${out}/SsfTokens.g4" SsfParser.g4
    DEPENDS "${out}/SsfTokens.g4" "${out}/SsfKeywords.g4" "${out}/SsfLexer.g4" SsfParser.g4
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Generating the parser"
    VERBATIM)

# The generated lexer serves only as the reference in tests.
add_library(ssf_grammar STATIC "${out}/SsfParser.cpp")
add_library(ssf_grammar_lexer STATIC EXCLUDE_FROM_ALL "${out}/SsfTokens.cpp")
target_link_libraries(ssf_grammar_lexer PUBLIC ssf_grammar)
target_include_directories(ssf_grammar SYSTEM PUBLIC "${out}" "${ANTLR4_INCLUDE_DIR}")
target_link_libraries(ssf_grammar PUBLIC antlr4_static)
target_compile_definitions(ssf_grammar PUBLIC ANTLR4CPP_STATIC)
target_compile_features(ssf_grammar PUBLIC cxx_std_20)
foreach(target ssf_grammar ssf_grammar_lexer)
    # Generated code puts u8"" literals into std::string.
    target_compile_options(${target} PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/Zc:char8_t-,-fno-char8_t>)
endforeach()
