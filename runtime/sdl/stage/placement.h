#pragma once

#include "runtime/sdl/stage/shot.h"

namespace ssf::sdl {

// Where a cel lies on a screen, before it is turned about `pivot`.
struct Placement {
    Rect whole;  // All of its picture, or of its sheet.
    Rect seen;   // What is left of that after cropping.
    Point pivot;
    bool cropped = false;
};

// `first` is the figure's rearmost cel, which gives it its size. The others start at its top left corner.
Placement place(const Sprite& sprite, const Cel& first, const Cel& cel, Point screen, Point resolution);

Point turned(Point point, Point pivot, double degrees);
// The upright rectangle around one that is turned.
Rect bounds_of(const Rect& rect, Point pivot, double degrees);
Rect joined(const Rect& one, const Rect& other);
// The part of `whole` that is given in fractions of it, and perhaps mirrored.
Rect part_of(const Rect& whole, const Rect& fractions, bool mirrored);
SDL_Rect rounded(const Rect& rect);

}  // namespace ssf::sdl
