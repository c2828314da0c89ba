#pragma once

// What the player types: `ask` and dialogs.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_ask(Context& context, const ast::Builtin& builtin, Span span);
void lower_add_dialog(Context& context, const ast::Builtin& builtin, Span span);
void lower_switch_dialog(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
