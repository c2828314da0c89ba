#pragma once

// Forks, ambient tasks and waiting.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_task(Context& context, const ast::Builtin& builtin, Span span);
void lower_kill(Context& context, const ast::Builtin& builtin, Span span);
void lower_join(Context& context, const ast::Builtin& builtin, Span span);
void lower_wait(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
