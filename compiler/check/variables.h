#pragma once

// Reading and writing variables and locals.

#include "compiler/check/context.h"

namespace ssf::checking {

Typed read_value(Context& context, const Use& use, TypeId hint = kWrong);
// The whole right side of `let`, `=` or `return`, which may be a call that pauses.
Typed right_side(Context& context, const ast::Expr& expr, TypeId hint);
// One of the action's own, that the writer does not see. `what` and `key` tell it from others.
Typed hidden_variable(Context& context, std::string_view what, Word key, const Typed& start);
// The variable or local to write to; after writing, call wrote().
Typed writable(Context& context, const Use& use, bool also_read, Word& persistent);
void wrote(Context& context, Word persistent);
void lower_let(Context& context, const ast::Let& node);
void lower_assign(Context& context, const ast::Assign& node, Span span);

}  // namespace ssf::checking
