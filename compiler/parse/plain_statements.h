#pragma once

// Most of a story is lines and commands such as `anna glad "Hi." voice="a1"`. ANTLR would make six objects for each,
// so these are read straight from the lexemes, as the rules `run` and `narration` would read them:
//
//     (NAME | STRING) ((NAME '=')? (NAME | STRING | INTEGER | DECIMAL))* END

#include "compiler/parse/token_stream.h"

namespace ssf::parsing {

// How many lexemes the plain statement that starts here has, with its END; 0 if there is none.
std::size_t plain_length(const Lexeme* first);

// It stands among a block's statements for several of them, from `start` to `stop`.
struct PlainStatements final : Grammar::StatementContext {
    using StatementContext::StatementContext;
    std::size_t count = 0;
};

}  // namespace ssf::parsing
