#include "runtime/sdl/stage/placement.h"

#include <cmath>
#include <numbers>

namespace ssf::sdl {
namespace {

float single(double value) { return static_cast<float>(value); }

// The box that x, y and the anchor place, at a scale of 1.
Point box_size(const Sprite& sprite, Point shape, Point screen) {
    const Point given{single(sprite.width) * screen.x, single(sprite.height) * screen.y};
    if (given.x > 0 && given.y > 0) return given;
    if (given.x > 0 || sprite.fit == Sprite::Fit::width) return {given.x, given.x * shape.y / shape.x};
    if (given.y > 0) return {given.y * shape.x / shape.y, given.y};
    return sprite.fit == Sprite::Fit::natural ? shape : screen;
}

}  // namespace

Placement place(const Sprite& sprite, const Cel& first, const Cel& cel, Point screen, Point resolution) {
    const Point grid{static_cast<float>(sprite.frames.columns), static_cast<float>(sprite.frames.rows)};
    const Point one_cell = first.image ? Point{first.image->size.x / grid.x * screen.x / resolution.x,
                                               first.image->size.y / grid.y * screen.y / resolution.y}
                                       : screen;
    const Rect crop =
        Rect{single(sprite.crop_x), single(sprite.crop_y), single(sprite.crop_width), single(sprite.crop_height)}
            .within({0, 0, 1, 1});
    const Point pivot{single(sprite.x) * screen.x, single(sprite.y) * screen.y};
    if (crop.empty()) return {{}, {}, pivot};
    const Point shape{one_cell.x * crop.w, one_cell.y * crop.h}, size = box_size(sprite, shape, screen);
    const float scale = single(std::abs(sprite.scale));
    const bool by_corner = sprite.fit == Sprite::Fit::width;
    const Rect box{pivot.x - (by_corner ? 0 : size.x * scale * single(sprite.anchor_x)),
                   pivot.y - (by_corner ? 0 : size.y * scale * single(sprite.anchor_y)), size.x * scale,
                   size.y * scale};
    const Rect shown = !first.image                         ? box
                       : sprite.fit == Sprite::Fit::cover   ? box.covered(shape)
                       : sprite.fit == Sprite::Fit::contain ? box.fitted(shape)
                                                            : box;
    const Point cell{shown.w / crop.w, shown.h / crop.h};
    const std::lldiv_t at = std::lldiv(cel.cell, sprite.frames.columns);
    Rect whole{shown.x - cell.x * (crop.x + static_cast<float>(at.rem)),
               shown.y - cell.y * (crop.y + static_cast<float>(at.quot)), cell.x * grid.x, cell.y * grid.y};
    if (cel.image && first.image) {
        whole.w *= cel.image->size.x / first.image->size.x;
        whole.h *= cel.image->size.y / first.image->size.y;
    }
    // What covers the screen is not cut to it, so that a background can be panned.
    const bool boxed = sprite.fit == Sprite::Fit::cover && sprite.width > 0 && sprite.height > 0;
    const bool cropped = boxed || crop.w < 1 || crop.h < 1 || grid != Point{1, 1};
    Placement placed{whole, cropped ? whole.within(boxed ? box : shown) : whole, pivot, cropped};
    const float axis = by_corner ? box.centre().x : pivot.x;
    if (sprite.flip) {
        for (Rect* rect : {&placed.whole, &placed.seen}) rect->x = 2 * axis - rect->right();
    }
    return placed;
}

Point turned(Point point, Point pivot, double degrees) {
    const float radians = single(degrees * std::numbers::pi / 180);
    const Point arm{point.x - pivot.x, point.y - pivot.y};
    return {pivot.x + arm.x * std::cos(radians) - arm.y * std::sin(radians),
            pivot.y + arm.x * std::sin(radians) + arm.y * std::cos(radians)};
}

Rect bounds_of(const Rect& rect, Point pivot, double degrees) {
    if (degrees == 0) return rect;
    Point least = turned({rect.x, rect.y}, pivot, degrees), most = least;
    for (const float x : {rect.x, rect.right()}) {
        for (const float y : {rect.y, rect.bottom()}) {
            const Point corner = turned({x, y}, pivot, degrees);
            least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
            most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
        }
    }
    return {least.x, least.y, most.x - least.x, most.y - least.y};
}

Rect joined(const Rect& one, const Rect& other) {
    if (one.empty() || other.empty()) return one.empty() ? other : one;
    const Point corner{std::min(one.x, other.x), std::min(one.y, other.y)};
    return {corner.x, corner.y, std::max(one.right(), other.right()) - corner.x,
            std::max(one.bottom(), other.bottom()) - corner.y};
}

Rect part_of(const Rect& whole, const Rect& fractions, bool mirrored) {
    return {whole.x + (mirrored ? 1 - fractions.right() : fractions.x) * whole.w, whole.y + fractions.y * whole.h,
            fractions.w * whole.w, fractions.h * whole.h};
}

SDL_Rect rounded(const Rect& rect) {
    const auto whole = [](float value) { return static_cast<int>(std::lround(std::clamp(value, -1e8F, 1e8F))); };
    return {whole(rect.x), whole(rect.y), whole(rect.w), whole(rect.h)};
}

}  // namespace ssf::sdl
