#pragma once

// Tags.

#include "compiler/check/context.h"

namespace ssf::checking {

void set_tag(Context& context, const ast::Expr& name, bool on, Span span);
Typed tested_tag(Context& context, const ast::Expr& name);
void lower_if_tag(Context& context, const ast::Builtin& builtin);

}  // namespace ssf::checking
