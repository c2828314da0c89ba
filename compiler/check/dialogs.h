#pragma once

// What the player types: `ask` and dialogs.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_ask(Context& context, const ast::Builtin& builtin, Span span);
void lower_add_dialog(Context& context, const ast::Builtin& builtin, Span span);
void lower_pass(Context& context, const ast::Builtin& builtin, Span span);
void report_late_pass(Context& context, Span span);
// Once every action is lowered: marks the dialogs that may pass, and reports a `pass` that is in none.
void settle_passes(World& world);
void lower_switch_dialog(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
