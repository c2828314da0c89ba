#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/ast/ast.h"

namespace ssf::formatting {

// A token, or a whole string with its `${}`, with what the syntax tree says of it.
struct Piece {
    std::string_view text;
    std::uint32_t begin = 0;
    std::uint32_t breaks_before = 0;
    std::uint32_t statement_end = 0;  // If a statement starts here.
    bool after_semicolon = false;
    bool is_comment = false;
    bool takes_else = false;   // That statement is a kind of `if`.
    bool starts_item = false;  // A statement of a block has just ended.
    bool spaced = false;       // A `=` or `-` that stands between blanks.
    bool opens_call = false;   // A `(` or `[` that touches what is before it.
    bool in_type = false;      // The `<` or `>` of a collection's type.
    bool spans_lines = false;  // A brace whose partner is on another line.
};

// Line breaks and `;` are no pieces.
std::vector<Piece> pieces_of(const ast::File& file);

}  // namespace ssf::formatting
