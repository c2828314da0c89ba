#pragma once

// Running actions and funcs.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_run(Context& context, const ast::Run& node, Span span);
// With `wants_result`, it returns that.
Typed call_action(Context& context, const Callee& target, Arguments arguments, Span span, bool wants_result = false);
// A word that released stories may have as a name is theirs. Returns whether it was run as that.
bool runs_own_name(Context& context, const ast::Builtin& builtin, Span span);
// The value that stands where a speaker or an action would. Nothing if that is a plain name.
std::optional<Typed> run_target(Context& context, const ast::Run& node);
Typed call_func(Context& context, const ast::Call& call, Span span, bool whole_right_side, TypeId hint);
void lower_call_extern(Context& context, const ast::Builtin& builtin, Span span);
// The runtime gives a callback nothing and a dialog's action only its captures, so defaults need a go-between.
Word with_defaults(Context& context, const Callee& target, std::span<const std::string> given, Span span,
                   std::string_view hint);
// kNone for `none`.
Word callback_action(Context& context, const ast::Expr& expr);
void lower_call(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
