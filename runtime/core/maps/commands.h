#pragma once

// The commands that put a map up and change it.

#include "runtime/core/stage/arguments.h"

namespace ssf::core::commands {

void handle(args::tile_map given, StageEdit& edit);
void handle(args::map_object given, StageEdit& edit);
void handle(args::map_walk given, StageEdit& edit);

}  // namespace ssf::core::commands
