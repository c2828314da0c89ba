#pragma once

#include <string>

#include "compiler/tools/pack/resources.h"

namespace ssf::pack {

// Gives a stripped 64-bit Windows program each type of resource that it has none of. Throws std::runtime_error.
void add_resources(std::string& program, Resources more);

}  // namespace ssf::pack
