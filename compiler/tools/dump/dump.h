#pragma once

#include <string>

#include "compiler/ir/ir.h"

namespace ssf {

// Each action's blocks, logic and ops, for someone who works on the compiler. docs/commands.md explains the notation.
std::string dump_ir(const ir::Story& story);

}  // namespace ssf
