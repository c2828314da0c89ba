#pragma once

#include <bitset>
#include <memory>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// A decoded picture in main memory. Any thread may make or read one; Textures draws it.
struct Image {
    static constexpr std::size_t kGrid = 64;

    // Pixels with a longer side are shrunk to that, and `size` stays theirs.
    explicit Image(Surface pixels, int longest_side = SDL_MAX_SINT32);
    // An opaque one that is soon replaced, as a video's frame is, and so gets no smaller copies.
    struct Fleeting {};
    Image(Surface pixels, Fleeting);

    std::vector<Surface> levels;  // The whole, and then each half as wide as the one before.
    Point size;                   // In the file's pixels, upright.
    std::size_t bytes = 0;
    bool placeholder = false;
    bool opaque = false;
    std::bitset<kGrid * kGrid> solid;  // Where it can be clicked, row by row.
    Rect ink{0, 0, 1, 1};              // Outside it, every pixel is clear. In fractions of the picture.
    bool fleeting = false;

    // An animation's frames after this one; and when each, this one too, ends if its file says.
    std::vector<std::shared_ptr<Image>> later;
    std::vector<std::int64_t> ends_ms;

    // The smallest level with at least this many pixels each way, else the whole.
    const SDL_Surface& level_for(Point least) const;
    // Both in fractions of the picture.
    bool is_solid_at(Point point) const;
    Rect solid_bounds() const;
};

}  // namespace ssf::sdl
