#pragma once

#include "compiler/ir/ir.h"

namespace ssf::ir {

// Holds each op to its declaration, and logic to the rules in ir.h. A breach is the compiler's mistake, never the
// writer's: it throws std::logic_error, which names the action, the op or block, and the rule.
void verify(const Story& story);

}  // namespace ssf::ir
