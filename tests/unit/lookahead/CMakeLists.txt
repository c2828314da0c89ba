ssf_catch_test(lookahead USES ssf_parse ssf_three_tokens)

set(out "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_custom_command(
    OUTPUT "${out}/ThreeTokensParser.cpp" "${out}/ThreeTokensParser.h"
    COMMAND "${SSF_ANTLR4}" -Werror -Dlanguage=Cpp -no-listener -package ssf::grammar -o "${out}" ThreeTokens.g4
    DEPENDS ThreeTokens.g4
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    VERBATIM)
add_library(ssf_three_tokens STATIC "${out}/ThreeTokensParser.cpp")
target_include_directories(ssf_three_tokens SYSTEM PUBLIC "${out}")
target_link_libraries(ssf_three_tokens PUBLIC ssf_grammar)
target_compile_options(ssf_three_tokens PRIVATE $<TARGET_PROPERTY:ssf_grammar,COMPILE_OPTIONS>)
