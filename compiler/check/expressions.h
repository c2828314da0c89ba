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
// Whether convert() would take it.
bool fits(World& world, const Typed& value, TypeId wanted);
// The type that both can be converted to, if there is one; otherwise the first's.
TypeId common_type(World& world, const Typed& first, const Typed& second);

// The value of whichever expression's block is reached. A null one gives no words.
Typed lower_alternatives(Context& context, std::span<const ast::Expr* const> arms, std::vector<ir::BlockId> blocks,
                         TypeId hint, std::optional<std::size_t> known = {});

// These report an `[]` that nothing gives a type, and a collection or a record with text in it.
void report_open_type(World& world, Span span);
Typed require_known(Context& context, Typed value, Span span);
bool can_print(Context& context, TypeId type, Span span);

// Reports it once, if too many declarations wait for one another.
bool is_too_deep(World& world, Span span);

// Each branches to one of the blocks, and returns the outcome if it is known at compile time.
std::optional<bool> lower_test(Context& context, const ast::Expr& expr, ir::BlockId if_true, ir::BlockId if_false);
std::optional<bool> lower_comparison(Context& context, ir::Comparison comparison, Typed left, Typed right, Span span,
                                     ir::BlockId if_true, ir::BlockId if_false, ir::Test test = {});

}  // namespace ssf::checking
