#include "runtime/sdl/text/layout.h"

#include <unicode/utf8.h>

#include <algorithm>

namespace ssf::sdl {

Spans plain_spans(std::string_view text) {
    Spans spans(1);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t from = at;
        UChar32 character = 0;
        U8_NEXT(bytes, at, text.size(), character);
        spans[0].text += character < 0 ? "\uFFFD" : text.substr(from, at - from);
    }
    return spans;
}

std::size_t text_length(const Spans& spans) {
    std::size_t length = 0;
    for (const TextSpan& span : spans) length += span.text.size();
    return length;
}

std::size_t TextLayout::page_end(std::size_t first, float page_height) const {
    std::size_t end = first + 1;
    // The half unit forgives rounding in a box made to fit its lines exactly.
    while (end < lines.size() && lines[end].bottom - lines[first].top <= page_height + 0.5F) ++end;
    return end;
}

float TextLayout::width_before(const TextRun& run, std::size_t place) const {
    if (place >= run.end) return run.width;
    if (place <= run.begin || run.rise > 0) return 0;
    Shaped part = run.shaped;
    part.text.resize(std::min(run.lead + place - run.begin, part.text.size()));
    // A letter cut off from the next would be measured in its wider, final form.
    if (part.right_to_left) part.text += "\u200D";
    return std::min(static_cast<float>(part.pixel_width()) / scale, run.width);
}

float TextLayout::cursor_x(std::size_t place) const {
    const TextLine& line = lines.front();
    for (const TextRun& run : line.runs) {
        if (place == 0 ? run.begin != 0 : place <= run.begin || place > run.end) continue;
        const float before = width_before(run, place);
        return run.shaped.right_to_left ? run.x + run.width - before : run.x + before;
    }
    return line.right_to_left ? line.x : line.x + line.width;
}

}  // namespace ssf::sdl
