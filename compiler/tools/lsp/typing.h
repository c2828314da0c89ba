#pragma once

// What a writer is in the middle of typing. It is read from the tokens of the line, which need not parse yet.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/source.h"

namespace ssf::lsp {

// A statement or a func's call, as far as it has been written.
struct OpenCall {
    std::string scope, name;  // Both empty before the statement's first word. Narration has the name `"`.
    bool is_func = false;
    std::vector<std::string> positional;  // The first token of each finished argument.
    std::vector<std::string> labels;      // Of its named arguments.
    bool in_named = false;                // The last label still lacks its value.
};

struct Typing {
    enum class Expected : std::uint8_t { argument, expression, type, speaker, new_name };
    Expected expected = Expected::argument;
    OpenCall call;  // The innermost.
    bool in_string = false;
    std::string scope;               // What stands before a `.` at the cursor.
    std::vector<std::string> chain;  // All of that, as in `party`, `[`, `weapon`.
    Span typed;                      // What a completion replaces: the word or the string's text, up to the cursor.
};

// Nothing in a comment, or amid a mistake that leaves no clue.
std::optional<Typing> typing_at(Span cursor);

// Whether it can be written without quotes.
bool is_name(std::string_view text);

}  // namespace ssf::lsp
