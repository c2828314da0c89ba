#pragma once

// Statements that start with a keyword: SL's twenty operators, and the rest.

#include "compiler/check/context.h"

namespace ssf::checking {

// Counts its arguments, and runs the handler that grammar/builtins.def names.
void lower_builtin(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
