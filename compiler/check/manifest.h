#pragma once

// Checks the manifest's keys and values, and finds the scene that the story starts in.

#include "compiler/check/world.h"

namespace ssf::checking {

bool asks_for_new_markup(const ast::Manifest& manifest);
void read_manifest(World& world);

}  // namespace ssf::checking
