#pragma once

#include <bitset>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// A decoded picture in main memory. Any thread may make or read one; Textures draws it.
struct Image {
    static constexpr std::size_t kGrid = 64;

    // Pixels with a longer side are shrunk to that, and `size` stays theirs.
    explicit Image(Surface pixels, int longest_side = SDL_MAX_SINT32);

    std::vector<Surface> levels;  // The whole, and then each half as wide as the one before.
    Point size;                   // In the file's pixels, upright.
    std::size_t bytes = 0;
    bool placeholder = false;
    bool opaque = false;
    std::bitset<kGrid * kGrid> solid;  // Where it can be clicked, row by row.

    // The smallest level with at least this many pixels each way, else the whole.
    const SDL_Surface& level_for(Point least) const;
    // Both in fractions of the picture.
    bool is_solid_at(Point point) const;
    Rect solid_bounds() const;
};

}  // namespace ssf::sdl
