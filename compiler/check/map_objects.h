#pragma once

#include "compiler/check/map_tiles.h"

namespace ssf::checking {

// Adds a row for each object, in the file's order. The walls must be there already.
void lower_map_objects(MapDraft& draft);

}  // namespace ssf::checking
