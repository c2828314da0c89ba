#include "runtime/sdl/ui/scribe.h"

#include <cmath>

#include "runtime/value/hash.h"
#include "runtime/value/limits.h"

namespace ssf::sdl {

TextStyle text_style(const Lettering& lettering, const Theme& theme, bool right_to_left) {
    const Theme::Families& fonts = theme.fonts;
    const std::string& font = lettering.font;
    const std::string& family = font == "text"                                ? fonts.text
                                : font == "heading" && !fonts.heading.empty() ? fonts.heading
                                : font == "heading" || font == "interface"    ? fonts.menus
                                                                              : font;
    const Align side = (lettering.align == Lettering::Align::start) != right_to_left ? Align::left : Align::right;
    const Align align = lettering.align == Lettering::Align::center    ? Align::centre
                        : lettering.align == Lettering::Align::natural ? Align::natural
                                                                       : side;
    return {family, lettering.size, lettering.bold, align, lettering.line_height, lettering.paragraph_gap};
}

Text plain_text(std::string_view words) { return {plain_spans(words)[0].text}; }

Point Scribe::text(const Element& element, const Lettering& lettering, float width) {
    // Rounded up, so that text that is given its own width does not wrap.
    const auto size_of = [](const TextLayout& layout) { return Point{std::ceil(layout.width), layout.height()}; };
    if (typed != nullptr && element.style.flag(Property::typed))
        return size_of(type_.layout(*typed, text_style(lettering, theme_, false), width));
    const std::array numbers = {width, lettering.size, lettering.line_height, lettering.paragraph_gap,
                                lettering.bold ? 1.0F : 0.0F};
    const std::uint64_t style =
        hash_bytes({reinterpret_cast<const char*>(numbers.data()), sizeof numbers}, hash_bytes(lettering.font, 0));
    if (sizes_.size() > 2 * kMostElements) sizes_.clear();
    const auto [known, added] = sizes_.try_emplace(hash_bytes(element.text.marked, style));
    if (added)
        known->second = size_of(type_.compose_once(element.text.spans(), text_style(lettering, theme_, false), width));
    return known->second;
}

}  // namespace ssf::sdl
