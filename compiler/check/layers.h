#pragma once

#include "compiler/check/figures.h"

namespace ssf::checking {

// From the `layer` lines of a character's block, and the files that they name.
Figure read_layers(World& world, const RunSymbol& character);

}  // namespace ssf::checking
