#pragma once

// Tags.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_tag(Context& context, const ast::Builtin& builtin, Span span);
Typed tested_tag(Context& context, const ast::Expr& name);
void lower_if_tag(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
