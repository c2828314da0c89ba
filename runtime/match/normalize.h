#pragma once

// What makes two spellings of a line the same. Typed lines and a pattern's literals both go through this.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::match {

// How much of a spelling counts. Letter case, Unicode's compatibility forms and `ё` never do.
// A loose fit also overlooks what capitals and keyboards change: `ß` is `ss`, `ı` and `İ` are `i`, Greek has no
// accents, and quotes are straight. That joins some words, such as `Maße` and `Masse`, so an exact fit goes first.
enum class Fit : std::uint8_t { exact, loose };

std::string normal_form(std::string_view text, Fit fit);

// What a story is given of a line: in NFC and trimmed, with each run of white space as one space, and with full-width
// words and half-width kana at their usual width.
std::string tidied(std::string_view typed);

// A tidied line in its normal form, and the way back.
class NormalLine {
public:
    NormalLine(std::string_view line, Fit fit);

    const std::string& text() const { return text_; }
    // The part of `line` that became these bytes. Of a letter that they cut, such as `ß`, it gives the normal form.
    std::string original(std::string_view line, std::size_t begin, std::size_t end) const;

private:
    struct Cut {
        std::size_t in_line, in_text;
    };

    std::string text_;
    std::vector<Cut> cuts_;  // Between letters, both ends included. Empty if every place is the same in both.
};

bool is_white_space(char32_t character);
std::string encode(char32_t character);
// Whether `next` belongs to the same written letter as `previous`, as an accent does.
bool continues_letter(char32_t previous, char32_t next);

}  // namespace ssf::match
