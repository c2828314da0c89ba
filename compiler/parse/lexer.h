#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/base/diagnostics.h"

namespace ssf {

enum class TokenKind : std::uint8_t {
    word,  // A name or a keyword: only its place tells which.
    integer,
    decimal,
    symbol,         // Punctuation or an operator. A minus sign is never part of a number here.
    string,         // "…"
    raw_string,     // r"…"
    string_head,    // "…${     The tokens of the expression follow.
    string_middle,  // }…${
    string_tail,    // }…"
    line_break,     // One LF, CRLF or CR.
    comment,        // From `//` up to the line break.
    unknown,        // A character that has no meaning outside a string. The parser reports it.
    damaged,        // A string or a number with a mistake that has been reported.
};

struct Token {
    TokenKind kind;
    std::uint32_t begin;
    std::uint32_t end;

    std::string_view text(const Source& source) const { return source.text().substr(begin, end - begin); }
};

// Every token of grammar/SsfLexer.g4, in order; only blanks lie between them.
// A file that is not UTF-8 is reported and has no tokens.
std::vector<Token> lex(const Source& source, Diagnostics& diagnostics);

// Whether the grammar gives this word a meaning anywhere.
bool is_keyword(std::string_view word);

// Returns false, having said why, unless the file is UTF-8 text.
bool check_encoding(const Source& source, Diagnostics& diagnostics);

}  // namespace ssf
