#pragma once

// Work on pictures in main memory. Every surface here has 32 bits a pixel.

#include <cstdint>
#include <span>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

inline constexpr Uint32 kAlphaBits = 0xFF000000;

// These throw std::bad_alloc.
Surface make_surface(int width, int height, Uint32 format = SDL_PIXELFORMAT_ARGB8888);
// A pixel of a smaller picture is the mean of the area that it covers, so a thin line keeps its weight.
Surface resized(const SDL_Surface& source, int width, int height);
// The same, keeping the shape.
Surface fitted(const SDL_Surface& source, int longest_side);

inline std::span<Uint32> row_of(const SDL_Surface& surface, int y) {
    auto* start = static_cast<char*>(surface.pixels) + static_cast<std::ptrdiff_t>(y) * surface.pitch;
    return {reinterpret_cast<Uint32*>(start), static_cast<std::size_t>(surface.w)};
}

constexpr Uint32 pixel_of(Color color) {
    return Uint32{color.a} << 24U | Uint32{color.r} << 16U | Uint32{color.g} << 8U | color.b;
}

// `paint` gives the Color at a pixel's centre.
template <class Paint>
Surface painted(int width, int height, const Paint& paint) {
    Surface surface = make_surface(width, height);
    for (int y = 0; y < height; ++y) {
        float x = 0.5F;
        for (Uint32& pixel : row_of(*surface, y)) pixel = pixel_of(paint(Point{x++, static_cast<float>(y) + 0.5F}));
    }
    return surface;
}

// Scaling mixes clear pixels into an edge, which would darken it: this gives them their neighbours' colour.
void bleed_edges(const SDL_Surface& surface);
void blur(SDL_Surface& surface);

Texture make_texture(SDL_Renderer* renderer, const SDL_Surface& surface);

}  // namespace ssf::sdl
