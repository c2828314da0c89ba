#pragma once

// A map at one instant, for a renderer. Lengths are the map's own pixels, from its top left.

#include <ssf/geometry.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

struct MapPiece {
    // In place of an image: a player who has no sheet, for whom `from.x` is a sheet's row; and the sign on an option's
    // object that has no picture.
    static constexpr std::size_t kMarker = SIZE_MAX, kSign = SIZE_MAX - 1;
    // What is `fixed` must meet its neighbours, and what is `followed` must not tremble as the camera moves.
    enum class Role : std::uint8_t { fixed, walker, followed };

    std::size_t image = 0;  // Among MapPicture::images().
    Rect from, to;
    std::uint32_t flips = 0;          // abi::kFlippedDiagonally comes first, then the other two.
    std::uint32_t tint = 0xFFFFFFFF;  // 0xRRGGBBAA
    float rotate = 0;                 // Degrees clockwise, about the bottom left corner.
    Role role = Role::fixed;

    bool operator==(const MapPiece&) const = default;
};

// Good for as long as its story is.
class MapPicture {
public:
    struct Drawing {
        std::vector<MapPiece> pieces;             // Back to front.
        std::optional<std::int64_t> still_for{};  // Milliseconds until one of its tiles shows another frame.
    };

    virtual ~MapPicture() = default;

    // A colour, or empty.
    virtual std::string_view background() const = 0;
    // All that any part of it needs.
    virtual std::vector<std::string_view> images() const = 0;
    // What the camera sees on a screen of that size.
    virtual Rect view(Point resolution) const = 0;
    // `sizes` are those of images(), with 0 for a colour. `ms` is any clock, for tiles that are animated.
    virtual Drawing draw(const Rect& view, std::span<const Point> sizes, std::int64_t ms) const = 0;
};

}  // namespace ssf
