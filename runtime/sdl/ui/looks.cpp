#include "runtime/sdl/ui/looks.h"

namespace ssf::sdl {
namespace {

bool is_lit(When when) { return when == When::hover || when == When::focus; }

// The most particular first. A look for the pointer also serves the keys, and the other way round.
std::array<std::optional<When>, 4> whens_of(Mood mood) {
    const auto only_if = [](bool holds, When when) { return holds ? std::optional(when) : std::nullopt; };
    return {only_if(mood.greyed, When::greyed), only_if(mood.lit(), mood.hover ? When::hover : When::focus),
            only_if(mood.lit(), mood.hover ? When::focus : When::hover), only_if(mood.selected, When::selected)};
}

bool has_look_for(const Pane& pane, std::size_t at, When when) {
    const auto has = [when](const Element* element) {
        return element != nullptr && std::ranges::any_of(element->style.all(), [when](const Setting& one) {
                   return one.when == when || (is_lit(one.when) && is_lit(when));
               });
    };
    return has(&pane.element(at)) || has(pane.control(at));
}

}  // namespace

void Looks::read(const ScreenTree& player_looks) {
    defaults_ = {};
    for (std::size_t at = 1; at < player_looks.elements.size(); ++at) {
        const Element& one = player_looks.elements[at];
        (at == 1 ? defaults_.root : defaults_.kinds[static_cast<std::size_t>(one.kind)]) = one.style;
    }
}

const Setting* Looks::usual(const Pane& pane, std::size_t at, Property property, When when) const {
    const Setting* found = (at == 0 ? defaults_.root : defaults_.of(pane.element(at).kind)).find(property, when);
    return found == nullptr && pane.control(at) != nullptr ? defaults_.of(pane.control(at)->kind).find(property, when)
                                                           : found;
}

const Setting* Looks::find(const Pane& pane, std::size_t at, Property property, Mood mood) const {
    const auto whens = whens_of(mood);
    for (const std::optional<When> when : whens) {
        if (const Setting* found = when ? pane.setting(at, property, *when) : nullptr) return found;
    }
    // A control that is given only a plain look still shows that it has the focus, or is greyed.
    const bool shows_state =
        property == Property::border || property == Property::border_width || property == Property::opacity;
    const Setting* own = pane.setting(at, property);
    if (own != nullptr && !shows_state) return own;
    for (const std::optional<When> when : whens) {
        const Setting* found = when ? usual(pane, at, property, *when) : nullptr;
        if (found != nullptr && !has_look_for(pane, at, found->when)) return found;
    }
    return own != nullptr ? own : usual(pane, at, property, When::always);
}

float Looks::number(const Pane& pane, std::size_t at, Property property, Mood mood, float otherwise) const {
    const Setting* found = find(pane, at, property, mood);
    return found != nullptr ? static_cast<float>(found->number) : otherwise;
}

Color Looks::color(const Setting* setting, Color otherwise) const {
    if (setting == nullptr) return otherwise;
    const Tint& tint = setting->tint;
    if (tint.theme == Tint::kOwn) return {tint.r, tint.g, tint.b, tint.a};
    const Theme::Colors& named = theme_.colors;
    const std::array<Color, kThemeColors.size()> all = {
        named.text,  named.muted,  named.accent, named.on_accent, named.box,
        named.panel, named.button, named.border, named.backdrop,  named.button.opaque().mixed(named.text, 0.07F)};
    return all[tint.theme].faded(static_cast<float>(tint.a) / 255);
}

std::string_view Looks::image(const Pane& pane, std::size_t at, Mood mood) const {
    const Setting* found = find(pane, at, Property::image, mood);
    if (found == nullptr) return {};
    // A colour of its own takes the place of the theme's picture.
    const bool is_own = found == pane.setting(at, Property::image, found->when);
    return is_own || pane.setting(at, Property::color) == nullptr ? std::string_view(found->chars) : std::string_view();
}

bool Looks::is_solid(const Pane& pane, std::size_t at) const {
    return color(find(pane, at, Property::color)).a > 0 || !image(pane, at, {}).empty();
}

}  // namespace ssf::sdl
