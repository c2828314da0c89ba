#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ssf::sdl {

struct Point {
    float x = 0, y = 0;
};

struct Rect {
    float x = 0, y = 0, w = 0, h = 0;

    float right() const { return x + w; }
    float bottom() const { return y + h; }
    Point centre() const { return {x + w / 2, y + h / 2}; }
    bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    bool empty() const { return w <= 0 || h <= 0; }

    Rect inset(float dx, float dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
    Rect moved(float dx, float dy) const { return {x + dx, y + dy, w, h}; }
    Rect centred(float width, float height) const { return inset((w - width) / 2, (h - height) / 2); }
    // The largest rectangle of that shape inside this one, and the smallest around it.
    Rect fitted(Point shape) const { return scaled_shape(shape, std::min(w / shape.x, h / shape.y)); }
    Rect covered(Point shape) const { return scaled_shape(shape, std::max(w / shape.x, h / shape.y)); }
    Rect within(const Rect& other) const {
        const float left = std::max(x, other.x);
        const float top = std::max(y, other.y);
        return {left, top, std::min(right(), other.right()) - left, std::min(bottom(), other.bottom()) - top};
    }

    // These cut a strip off this rectangle and return it.
    Rect take_top(float size) {
        y += size;
        h -= size;
        return {x, y - size, w, size};
    }
    Rect take_bottom(float size) {
        h -= size;
        return {x, bottom(), w, size};
    }
    Rect take_left(float size) {
        x += size;
        w -= size;
        return {x - size, y, size, h};
    }
    Rect take_right(float size) {
        w -= size;
        return {right(), y, size, h};
    }

private:
    Rect scaled_shape(Point shape, float scale) const { return centred(shape.x * scale, shape.y * scale); }
};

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
