#pragma once

// Types and conditions. An expression whose parts are all constant is worked out here, which is all that
// `const` needs.

#include "compiler/check/context.h"

namespace ssf::checking {

// `wanted` is kWrong when any type will do. Reports an expression that needs the story to run.
Typed constant_value(Context& context, const ast::Expr& expr, TypeId wanted);
Typed constant_value(World& world, Scope& scope, const ast::Expr& expr, TypeId wanted);
std::optional<std::string> constant_string(Context& context, const ast::Expr& expr);
std::optional<std::string> constant_string(World& world, Scope& scope, const ast::Expr& expr);
// `hint` says how literals are to be taken; the result may be of another type.
Typed lower_expression(Context& context, const ast::Expr& expr, TypeId hint = kWrong);
// The same, converted to `wanted`.
Typed expect(Context& context, const ast::Expr& expr, TypeId wanted);
Typed convert(Context& context, Typed value, TypeId wanted, Span span);
// Each branches to one of the blocks, and returns the outcome if it is known at compile time.
std::optional<bool> lower_test(Context& context, const ast::Expr& expr, ir::BlockId if_true, ir::BlockId if_false);
std::optional<bool> lower_comparison(Context& context, ir::Comparison comparison, Typed left, Typed right, Span span,
                                     ir::BlockId if_true, ir::BlockId if_false);

}  // namespace ssf::checking
