#pragma once

#include <ssf/text.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/text/font.h"

namespace ssf::sdl {

// Text to lay out. A place in it is a count of bytes of its spans' text.
using Spans = std::vector<TextSpan>;

// Any bytes as text with no markup; what is not UTF-8 becomes U+FFFD.
Spans plain_spans(std::string_view text);
std::size_t text_length(const Spans& spans);

// Where a line stands between its margins: `natural` is where its own script starts, the others as seen.
enum class Align : std::uint8_t { natural, left, centre, right };

struct TextStyle {
    std::string family;
    float size = 20;
    bool bold = false;
    Align align = Align::natural;
    float line_height = 1.35F;  // This and the next in multiples of `size`.
    float paragraph_gap = 0;

    TextStyle sized(float new_size) const { return {family, new_size, bold, align, line_height, paragraph_gap}; }
};

struct TextRun {
    Shaped shaped;
    std::size_t begin = 0, end = 0;
    std::size_t lead = 0;  // Bytes of `shaped.text` before the place `begin`.
    float x = 0, width = 0;
    float rise = 0;  // Above the line's baseline. Ruby has some, and shows whole once the text before `end` does.
    std::optional<Color> color;

    float size = 0;
    std::optional<Color> outline;
    bool underline = false, strike = false, shakes = false, waves = false;
    std::vector<float> cuts;  // If it shakes or waves: where each character ends, from the side where it starts.
    std::string picture, link;
};

struct TextLine {
    std::size_t begin = 0, end = 0;
    float top = 0, baseline = 0, bottom = 0;
    float x = 0, width = 0;
    bool right_to_left = false;
    std::vector<TextRun> runs;
};

// Lines of text in the canvas's units. Its fonts last until the typesetter is reset.
struct TextLayout {
    std::vector<TextLine> lines;    // At least one.
    std::vector<std::size_t> ends;  // Where each user-perceived character ends.
    std::u32string missing;         // The characters that no font has.
    float scale = 1;                // Pixels a unit.
    float width = 0;                // Of the longest line.

    float height() const { return lines.back().bottom; }
    std::size_t length() const { return lines.back().end; }
    // One past the last line that fits a page from `first`. A page holds at least one line.
    std::size_t page_end(std::size_t first, float page_height) const;
    // How much of a run's width the text before a place takes.
    float width_before(const TextRun& run, std::size_t place) const;
    // Where a cursor stands on the first line.
    float cursor_x(std::size_t place) const;
};

}  // namespace ssf::sdl
