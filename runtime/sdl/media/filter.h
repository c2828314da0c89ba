#pragma once

// What SDL's renderers cannot do to a picture as they draw it, since they have no shaders.

#include <compare>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

struct Filter {
    bool mirrors = false;
    float saturation = 1, gain = 1;
    float blur = 0;  // The deviation, as a share of the picture's width.

    auto operator<=>(const Filter&) const = default;
};

Color filtered(Color color, const Filter& filter);
// A blur spreads past the edges of a picture that is not opaque, so the result is wider by the same on every side.
Surface filtered(const SDL_Surface& source, const Filter& filter);

}  // namespace ssf::sdl
