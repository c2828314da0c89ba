#pragma once

// From a map made in Tiled to the story's tables.

#include <string_view>

#include "compiler/check/world.h"

namespace ssf::checking {

// The row in `maps` of maps/NAME.tmx or .tmj, which is read the first time that it is asked for. It is kNone after
// an error. The pictures that the map uses are `Assets::files_of` its image, which is kMapFolder and the row's name.
Word load_map(World& world, std::string_view name, Span use);

}  // namespace ssf::checking
