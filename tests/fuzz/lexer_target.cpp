// Holds the hand-written lexer to grammar/SsfLexer.g4: where it reports nothing, the tokens are the same.

#include <SsfTokens.h>

#include "compiler/parse/layout.h"
#include "tests/fuzz/fuzz_target.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using ssf::fuzzing::demand;
    using ssf::grammar::SsfTokens;
    const auto source = ssf::fuzzing::source_of(data, size);
    ssf::Diagnostics diagnostics;
    const std::vector<ssf::Token> tokens = ssf::lex(*source, diagnostics);
    std::uint32_t end = 0;
    for (const ssf::Token& token : tokens) {
        demand(end <= token.begin && token.begin < token.end && token.end <= source->text().size(),
               "tokens are in order", *source);
        end = token.end;
    }
    if (diagnostics.has_errors()) return 0;

    antlr4::ANTLRInputStream input{std::string(source->text())};
    SsfTokens reference(&input);
    for (const ssf::Token& token : tokens) {
        const auto wanted = reference.nextToken();
        demand(wanted->getText() == token.text(*source), "a token has the grammar's text", *source);
        demand(wanted->getType() == ssf::parsing::type_of(*source, token), "a token has the grammar's type", *source);
    }
    demand(reference.nextToken()->getType() == SsfTokens::EOF, "no token is left out", *source);
    return 0;
}
