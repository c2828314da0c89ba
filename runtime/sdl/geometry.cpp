#include "runtime/sdl/geometry.h"

#include <cmath>

#include "runtime/value/markup.h"
#include "runtime/value/settings.h"

namespace ssf::sdl {

Color Color::mixed(Color other, float share) const {
    const auto mix = [share](float from, float to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, share)));
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
}

std::optional<Color> parse_color(std::string_view text) {
    const std::optional<Tint> tint = is_color(text) ? parse_tint(text) : std::nullopt;
    if (!tint) return {};
    return Color{tint->r, tint->g, tint->b, tint->a};
}

}  // namespace ssf::sdl
