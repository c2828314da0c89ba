#pragma once

// Reading and writing variables and locals.

#include "compiler/check/context.h"

namespace ssf::checking {

Typed read_value(Context& context, const Use& use);
// The variable or local to write to; after writing, call wrote().
Typed writable(Context& context, const Use& use, bool also_read, Word& persistent);
void wrote(Context& context, Word persistent);
void lower_let(Context& context, const ast::Let& node);
void lower_assign(Context& context, const ast::Assign& node, Span span);

}  // namespace ssf::checking
