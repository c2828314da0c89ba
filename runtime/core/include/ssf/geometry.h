#pragma once

#include <algorithm>

namespace ssf {

struct Point {
    float x = 0, y = 0;
    bool operator==(const Point&) const = default;
};

struct Rect {
    float x = 0, y = 0, w = 0, h = 0;

    float right() const { return x + w; }
    float bottom() const { return y + h; }
    Point centre() const { return {x + w / 2, y + h / 2}; }
    bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
    bool empty() const { return w <= 0 || h <= 0; }
    bool operator==(const Rect&) const = default;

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

}  // namespace ssf
