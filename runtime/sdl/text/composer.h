#pragma once

#include "runtime/sdl/text/clusters.h"
#include "runtime/sdl/text/fonts.h"
#include "runtime/sdl/text/layout.h"

namespace ssf::sdl {

// Sets one text in lines of that width, at `scale` pixels to a unit.
TextLayout compose(Fonts& fonts, Segmenter& segmenter, const Spans& text, const TextStyle& style, float scale,
                   float width);

}  // namespace ssf::sdl
