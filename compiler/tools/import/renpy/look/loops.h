#pragma once

// Python loops that name images.

#include <optional>
#include <vector>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {

// The calls of `renpy.image` that a `for` makes, with their arguments worked out. Nothing if it does anything else.
std::optional<std::vector<Expr>> images_of_loop(const Studio& studio, const Line& loop);

}  // namespace ssf::import::renpy::looks
