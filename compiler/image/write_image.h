#pragma once

// The back end that needs no compiler: the story's logic is left as bytecode.

#include <memory>
#include <string>

#include "compiler/ir/ir.h"

namespace ssf {

// What the ready-made player loads. The same story gives the same bytes on every system.
std::string write_image(const ir::Story& story);

// What read_image() would make of those, without going through them. It keeps alive all that it needs.
std::shared_ptr<const abi::Story> interpreted(ir::Story story);

}  // namespace ssf
