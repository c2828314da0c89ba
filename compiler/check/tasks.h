#pragma once

// Forks and ambient tasks.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_task(Context& context, const ast::Builtin& builtin, Span span);
void lower_kill(Context& context, const ast::Expr& named, Span span);

}  // namespace ssf::checking
