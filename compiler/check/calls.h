#pragma once

// Running actions and funcs.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_run(Context& context, const ast::Run& node, Span span);
void call_action(Context& context, const Callee& target, Arguments arguments, Span span);
Typed call_func(Context& context, const ast::Call& call, Span span, bool whole_right_side);
void lower_call_extern(Context& context, const ast::Builtin& builtin, Span span);
// The runtime gives a callback nothing and a dialog's action only its captures, so defaults need a go-between.
Word with_defaults(Context& context, const Callee& target, std::span<const std::string> given, Span span,
                   std::string_view hint);
// kNone for `none`.
Word callback_action(Context& context, const ast::Expr& expr);
void lower_call(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
