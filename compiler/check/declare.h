#pragma once

// Gathers what the story declares, and works out its variables and signatures.

#include "compiler/check/world.h"

namespace ssf::checking {

void declare(World& world);

// Each works its symbol out on first use.
const Typed& value_of(World& world, ValueSymbol& symbol);
const std::vector<ParameterSymbol>& parameters_of(World& world, RunSymbol& symbol);

}  // namespace ssf::checking
