#pragma once

#include "runtime/sdl/ui/kit.h"

namespace ssf::sdl {

// Where a screen is laid out. That is all of the canvas, unless the canvas is compact: then one with exact positions
// stays on the stage, and one that does not fit is made smaller.
Viewport frame(const ScreenTree& tree, Kit& kit, bool mirrored, bool may_be_on_stage);

}  // namespace ssf::sdl
