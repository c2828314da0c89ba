#pragma once

// Lowers every action and func, starting from those that the runtime enters.

#include "compiler/check/world.h"

namespace ssf::checking {

void lower_actions(World& world);

}  // namespace ssf::checking
