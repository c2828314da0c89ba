#include "runtime/sdl/geometry.h"

#include <array>
#include <charconv>
#include <cmath>

#include "runtime/value/markup.h"

namespace ssf::sdl {

Color Color::mixed(Color other, float share) const {
    const auto mix = [share](float from, float to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, share)));
    };
    return {mix(r, other.r), mix(g, other.g), mix(b, other.b), mix(a, other.a)};
}

std::optional<Color> parse_color(std::string_view text) {
    if (!is_color(text)) return {};
    text.remove_prefix(1);
    const std::size_t digits = text.size() <= 4 ? 1 : 2;
    std::array<std::uint8_t, 4> parts{0, 0, 0, 255};
    for (std::size_t i = 0; i * digits < text.size(); ++i) {
        std::from_chars(text.data() + i * digits, text.data() + (i + 1) * digits, parts[i], 16);
        if (digits == 1) parts[i] *= 17;
    }
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

}  // namespace ssf::sdl
