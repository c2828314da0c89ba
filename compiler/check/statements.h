#pragma once

// Blocks, `if` and `return`.

#include "compiler/check/context.h"

namespace ssf::checking {

// `header` is a key of what opens the block.
void lower_block(Context& context, const ast::Block& block, Word header);
// The two bodies of an SL test, which has just branched.
void lower_two_ways(Context& context, const ast::Builtin& builtin, ir::BlockId if_true, ir::BlockId if_false);
void lower_return(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
