#pragma once

#include <ssf/geometry.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ssf::sdl {

using ssf::Point;
using ssf::Rect;

struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;

    Color faded(float share) const {
        return {r, g, b, static_cast<std::uint8_t>(static_cast<float>(a) * std::clamp(share, 0.0F, 1.0F))};
    }
    Color opaque() const { return {r, g, b, 255}; }
    Color mixed(Color other, float share) const;
    bool operator==(const Color&) const = default;
};

inline constexpr Color kWhite{255, 255, 255};
inline constexpr Color kBlack{0, 0, 0};

// `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
std::optional<Color> parse_color(std::string_view text);

}  // namespace ssf::sdl
