#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ssf::emitting {

// Defines one action's abi::Code as the function `name`, with `#line` back to the story.
void write_logic(std::string& out, const ir::Story& story, abi::Word action, std::string_view name);

}  // namespace ssf::emitting
