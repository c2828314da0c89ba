#pragma once

#include "compiler/check/world.h"

namespace ssf::checking {

// Warns of each `show` whose pop-up stays in the queue while a loop goes round and asks the player again.
void warn_of_held_popups(World& world);

}  // namespace ssf::checking
