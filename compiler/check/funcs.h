#pragma once

// The built-in funcs.

#include "compiler/check/context.h"

namespace ssf::checking {

// Nothing if no built-in func has that name.
std::optional<Typed> lower_built_in_func(Context& context, const ast::Call& call, Span span);

}  // namespace ssf::checking
