#pragma once

// Checks the manifest's keys and values, and finds the scene that the story starts in.

#include "compiler/check/world.h"

namespace ssf::checking {

void read_manifest(World& world);

}  // namespace ssf::checking
