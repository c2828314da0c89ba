#pragma once

#include "compiler/ir/ir.h"

namespace ssf::ir {

// Holds a story to all that a player asks of its image: see runtime/verify. A breach is the compiler's mistake, never
// the writer's: it throws std::logic_error, which names the place and the rule.
void verify(const Story& story);

}  // namespace ssf::ir
