#pragma once

// Operators on numbers.

#include "compiler/check/context.h"

namespace ssf::checking {

// Returns whether that is an error: in a constant it is, while a statement fails only if it is reached.
bool always_fails(Context& context, Span span, std::string_view cause);
Typed lower_arithmetic(Context& context, ast::BinaryOp op, Typed left, Typed right, Span span);
Typed lower_negation(Context& context, const Typed& value, Span span);

}  // namespace ssf::checking
