#pragma once

// What moves the story elsewhere.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_jump(Context& context, const ast::Builtin& builtin, Span span);
void lower_goto(Context& context, const ast::Builtin& builtin, Span span);
void lower_ending(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
