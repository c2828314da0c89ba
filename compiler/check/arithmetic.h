#pragma once

// What each operator does, and those that compute.

#include "compiler/check/context.h"

namespace ssf::checking {

// What a binary operator does. `and` and `or` neither compare nor compute.
struct Operation {
    std::optional<ir::Comparison> comparison{};
    std::optional<ir::Opcode> opcode{};
    char symbol = 0;  // Of one that computes.
};
Operation operation_of(ast::BinaryOp op);

// Returns whether that is an error: in a constant it is, while a statement fails only if it is reached.
bool always_fails(Context& context, Span span, std::string_view cause);
Typed lower_arithmetic(Context& context, ast::BinaryOp op, Typed left, Typed right, Span span);
Typed lower_negation(Context& context, const Typed& value, Span span);

}  // namespace ssf::checking
