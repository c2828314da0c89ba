#pragma once

// Guesses what a string with a mistake in its quotes was meant to be, so that what follows is read as written.

#include "compiler/parse/lexer.h"

namespace ssf::parsing {

// Strings may span lines, so a forgotten quote makes the next string's opening quote close this one.
bool opens_another_string(std::string_view text, std::uint32_t quote);

// Reports the string at `opening`, or its `${` at `open_hole` unless that is 0. Adds one damaged token, in place of
// any strings before it on its line, whose quotes may be paired wrongly too. Returns where to go on.
std::uint32_t take_broken_string(const Source& source, std::uint32_t opening, std::uint32_t open_hole,
                                 std::vector<Token>& tokens, Diagnostics& diagnostics);

// Reports text in quotes of the wrong sort, and returns where it ends.
std::uint32_t take_wrongly_quoted(const Source& source, std::uint32_t opening, Diagnostics& diagnostics);

}  // namespace ssf::parsing
