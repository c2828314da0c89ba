#pragma once

#include <unicode/ubrk.h>
#include <unicode/uscript.h>

#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// One character as a reader counts them, with what Unicode says of it.
struct Cluster {
    std::size_t begin = 0, end = 0;
    char32_t first = 0;
    std::uint8_t level = 0;               // Odd in right-to-left text.
    UScriptCode script = USCRIPT_COMMON;  // Punctuation and spaces take their neighbours'.
    bool is_letter = false;               // It has a script of its own.
    bool is_emoji = false;                // It is meant as a picture.
    bool may_start_line = false;
    bool joins_previous = false;  // In a cursive script.

    bool is_space() const { return first == U' ' || first == U'\t'; }
    bool is_soft_hyphen() const { return first == U'\u00AD'; }
};

struct Paragraph {
    std::vector<Cluster> clusters;
    bool right_to_left = false;
};

// Unicode's rules for characters, direction and line breaks, as a language applies them.
class Segmenter {
public:
    explicit Segmenter(const std::string& language = "");

    // `text` has no line break, and stands at `offset` in a longer one.
    Paragraph split(std::string_view text, std::size_t offset);
    bool right_to_left() const { return right_to_left_; }

private:
    Handle<UBreakIterator, ubrk_close> characters_, lines_;
    bool right_to_left_;
};

}  // namespace ssf::sdl
