#pragma once

// What follows for screens from the effects of every action.

#include "compiler/check/world.h"

namespace ssf::checking {

// Says of each press whether it is a decision, and reports the screens that cannot work. `all` goes by action.
void sort_presses(World& world, const std::vector<Effects>& all);

}  // namespace ssf::checking
