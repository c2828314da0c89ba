#pragma once

// A `text` value names its message and holds what goes in the holes. It is put into words only when shown,
// so that state is the same in every language.

#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/machine/program.h"

namespace ssf::core {

inline constexpr std::size_t kDeepestText = 500;

// The empty string is an empty text too.
std::string plain_words(std::string_view marked);
std::string message_words(abi::Str message);
// Fills the next hole of a message. Throws StoryError past a limit.
void add_hole(std::string& words, std::string_view hole);

struct WordsParts {
    abi::Str message = kNone;  // kNone for plain words.
    std::string_view plain;
    std::vector<std::string_view> holes;
};
WordsParts parts_of(std::string_view words);

// These append marked text in the program's language.
void render(const Program& program, std::string_view words, std::string& out);
void render_template(const Program& program, std::string_view marked, const std::vector<std::string_view>& holes,
                     std::string& out);

}  // namespace ssf::core
