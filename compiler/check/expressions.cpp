#include "compiler/check/expressions.h"

#include <utility>

#include "compiler/base/overloaded.h"
#include "compiler/check/arithmetic.h"
#include "compiler/check/calls.h"
#include "compiler/check/fold.h"
#include "compiler/check/prose.h"
#include "compiler/check/variables.h"
#include "runtime/value/markup.h"

namespace ssf::checking {
namespace {

// One expression is bounded by the parser; this bounds constants that name constants further down.
constexpr int kDeepestEvaluation = 1500;
// Working out a constant takes as much stack as this many operators.
constexpr int kDepthOfConstant = 5;

// The type that both can be converted to, if there is one; otherwise the first's.
TypeId common_type(const Typed& a, const Typed& b) {
    if (a.wrong() || b.wrong()) return kWrong;
    const bool widens =
        (a.type == kInt && b.type == kFloat) || (a.type == kString && (b.type == kText || is_resource(b.type)));
    return widens ? b.type : a.type;
}

std::string conversion_hint(Context& context, const Typed& value, TypeId wanted) {
    if (value.type == kText) return "text changes with the language, so it can only be shown";
    if (wanted == kString || wanted == kText) return "put it in a string, as in \"${…}\"";
    if (wanted == kBool)
        return is_number(value.type) ? "compare it, as in `… > 0`" : "compare it with `==`, or write `on` or `off`";
    if (is_resource(wanted) && value.type == kString) {
        return fmt::format(
            "files are checked before the story runs: give this the type `{}`, or choose with `if … then \"a\" else "
            "\"b\"`",
            context.world.type_name(wanted));
    }
    if (is_resource(wanted)) return "write the name of a file, in quotes";
    if (wanted == kInt && value.type == kFloat) return "write a whole number, or drop the fraction with `int(…)`";
    if (is_number(wanted) && value.type == kString) return "write the number without quotes, or read it with `int(…)`";
    if (abi::kind_of(wanted) == Type::enumeration)
        return fmt::format("write one like `{}.NAME`", context.world.type_name(wanted));
    return "write a number";
}

Typed lower_conditional(Context& context, const ast::Conditional& node, TypeId hint) {
    const std::array<const ast::Expr*, 2> arms = {node.if_true.get(), node.if_false.get()};
    std::array<ir::BlockId, 2> blocks = {context.out.new_block(), context.out.new_block()};
    std::array<Typed, 2> values;
    const std::optional<bool> known = lower_test(context, *node.condition, blocks[0], blocks[1]);
    for (std::size_t at = 0; at < 2; ++at) {
        context.out.enter(blocks[at]);
        values[at] = is_resource(hint) ? expect(context, *arms[at], hint) : lower_expression(context, *arms[at], hint);
        blocks[at] = context.out.here();
    }
    // Only now is the result's type known, so each arm is taken up again to deliver it.
    const TypeId type = common_type(values[0], values[1]);
    Typed result = context.out.new_slot(type);
    const ir::BlockId after = context.out.new_block();
    for (std::size_t at = 0; at < 2; ++at) {
        context.out.enter(blocks[at]);
        values[at] = convert(context, values[at], type, arms[at]->span);
        context.out.move(result, values[at]);
        context.out.jump(after);
    }
    context.out.enter(after);
    if (values[0].wrong() || values[1].wrong()) return {};
    return known && values[*known ? 0 : 1].constant() ? values[*known ? 0 : 1] : result;
}

// A and B  =>  if A and B { result = on } else { result = off }
Typed lower_truth(Context& context, const ast::Expr& expr) {
    const std::array<ir::BlockId, 2> blocks = {context.out.new_block(), context.out.new_block()};
    const std::size_t reports = context.diagnostics.all().size();
    const std::optional<bool> known = lower_test(context, expr, blocks[1], blocks[0]);
    Typed result = context.out.new_slot(kBool);
    const ir::BlockId after = context.out.new_block();
    for (std::size_t at = 0; at < 2; ++at) {
        context.out.enter(blocks[at]);
        context.out.move(result, bool_constant(at == 1));
        context.out.jump(after);
    }
    context.out.enter(after);
    // A constant that has a mistake in it is not reported for being no constant as well.
    if (!known && context.action == kNone && context.diagnostics.all().size() > reports) return {};
    return known ? bool_constant(*known) : result;
}

Typed node_value(Context& context, const ast::Expr& expr, TypeId hint) {
    return std::visit(
        Overloaded{
            [](const ast::Invalid&) { return Typed{}; },
            [&](const ast::None&) {
                if (is_resource(hint)) return string_constant("", hint);
                context.diagnostics.error(Kind{"misplaced-none"}, expr.span,
                                          "`none` stands only for no image, sound or action",
                                          "use 0, `off` or \"\" for an empty value");
                return Typed{};
            },
            [](const ast::Int& node) { return int_constant(node.value); },
            [](const ast::Float& node) { return float_constant(node.value); },
            [](const ast::Bool& node) { return bool_constant(node.value); },
            [&](const ast::String& node) { return lower_string(context, node, expr.span, hint == kText); },
            [&](const ast::Reference& node) { return read_value(context, use_of(*node.path)); },
            [&](const ast::Call& node) { return call_func(context, node, expr.span, false); },
            [&](const ast::Unary& node) {
                return node.op == ast::UnaryOp::negate
                           ? lower_negation(context, lower_expression(context, *node.operand), expr.span)
                           : lower_truth(context, expr);
            },
            [&](const ast::Binary& node) {
                if (!operation_of(node.op).opcode) return lower_truth(context, expr);
                Typed left = lower_expression(context, *node.left);
                return lower_arithmetic(context, node.op, std::move(left), lower_expression(context, *node.right),
                                        expr.span);
            },
            [&](const ast::Conditional& node) { return lower_conditional(context, node, hint); },
        },
        expr.node);
}

}  // namespace

Typed constant_value(Context& context, const ast::Expr& expr, TypeId wanted) {
    // Whatever code it would need goes to a builder that is thrown away.
    Context scratch(context, kNone, {});
    scratch.prose = context.prose;
    context.world.expression_depth += kDepthOfConstant;
    Typed value = expect(scratch, expr, wanted);
    context.world.expression_depth -= kDepthOfConstant;
    if (value.wrong() || value.constant()) return value;
    context.diagnostics.error(Kind{"not-constant"}, expr.span, "this must be known before the story runs",
                              "use only literals and `const`s here, not variables or funcs");
    return {};
}

Typed constant_value(World& world, Scope& scope, const ast::Expr& expr, TypeId wanted) {
    Context context(world, scope);
    return constant_value(context, expr, wanted);
}

std::optional<std::string> constant_string(Context& context, const ast::Expr& expr) {
    const auto* string = std::get_if<ast::String>(&expr.node);
    Typed value = string != nullptr && string->holes.empty() ? lower_string(context, *string, expr.span, false)
                                                             : constant_value(context, expr, kString);
    if (value.wrong()) return {};
    return std::move(value.chars);
}

std::optional<std::string> constant_string(World& world, Scope& scope, const ast::Expr& expr) {
    Context context(world, scope);
    return constant_string(context, expr);
}

Typed lower_expression(Context& context, const ast::Expr& expr, TypeId hint) {
    if (context.world.expression_depth >= kDeepestEvaluation) {
        if (std::exchange(context.world.went_too_deep, true)) return {};
        context.diagnostics.error(Kind{"constants-too-deep"}, expr.span,
                                  "too many constants depend on ones declared after them",
                                  "declare each above the constants that use it");
        return {};
    }
    ++context.world.expression_depth;
    Typed value = node_value(context, expr, hint);
    --context.world.expression_depth;
    return value;
}

Typed expect(Context& context, const ast::Expr& expr, TypeId wanted) {
    return convert(context, lower_expression(context, expr, wanted), wanted, expr.span);
}

Typed convert(Context& context, Typed value, TypeId wanted, Span span) {
    if (value.wrong() || wanted == kWrong) return value;
    if (value.type == kString && is_resource(wanted) && value.constant())
        value = context.names.resource(wanted, value.chars, span);
    if (value.type == wanted) {
        if (is_resource(wanted) && value.constant() && !value.chars.empty() && !is_color(value.chars)) {
            context.summary.assets.push_back(context.world.intern(value.chars));
        }
        return value;
    }
    if (value.type == kInt && wanted == kFloat) {
        if (value.divided) {
            context.diagnostics.warning(Kind{"int-division"}, span,
                                        "dividing one int by another drops the fraction before it becomes a float",
                                        "write one of them as a float, as in `1.0 / 3`");
        }
        if (value.constant())
            return {kFloat, Place::constant, fold(ir::Opcode::to_float, true, value.bits).value_or(0)};
        Typed real = context.out.new_slot(kFloat);
        context.out.compute(ir::Opcode::to_float, real, value);
        return real;
    }
    if (value.type == kString && wanted == kText) {
        if (value.constant()) return {kText, Place::constant, context.world.intern(value.chars)};
        Typed text = context.out.new_slot(kText);
        context.out.add(op::Plain{.result = context.out.use(text), .string = context.out.use(value)});
        return text;
    }
    context.diagnostics.error(
        Kind{"wrong-type"}, span,
        fmt::format("this is {}, but {} is wanted", context.world.a_type(value.type), context.world.a_type(wanted)),
        conversion_hint(context, value, wanted));
    return {};
}

std::optional<bool> lower_test(Context& context, const ast::Expr& expr, ir::BlockId if_true, ir::BlockId if_false) {
    const auto* unary = std::get_if<ast::Unary>(&expr.node);
    if (unary != nullptr && unary->op == ast::UnaryOp::logical_not) {
        const auto known = lower_test(context, *unary->operand, if_false, if_true);
        return known ? std::optional(!*known) : known;
    }
    const auto* binary = std::get_if<ast::Binary>(&expr.node);
    if (binary != nullptr && (binary->op == ast::BinaryOp::logical_or || binary->op == ast::BinaryOp::logical_and)) {
        const bool either = binary->op == ast::BinaryOp::logical_or;
        const ir::BlockId second = context.out.new_block();
        const auto left = lower_test(context, *binary->left, either ? if_true : second, either ? second : if_false);
        context.out.enter(second);
        const auto right = lower_test(context, *binary->right, if_true, if_false);
        return !left || *left == either ? left : right;
    }
    if (binary != nullptr && operation_of(binary->op).comparison) {
        const ir::Comparison comparison = operation_of(binary->op).comparison.value();
        Typed left = lower_expression(context, *binary->left);
        Typed right = lower_expression(context, *binary->right, is_resource(left.type) ? left.type : kWrong);
        return lower_comparison(context, comparison, std::move(left), std::move(right), expr.span, if_true, if_false);
    }
    return lower_comparison(context, ir::Comparison::not_equal, expect(context, expr, kBool), bool_constant(false),
                            expr.span, if_true, if_false);
}

std::optional<bool> lower_comparison(Context& context, ir::Comparison comparison, Typed left, Typed right, Span span,
                                     ir::BlockId if_true, ir::BlockId if_false) {
    TypeId type = common_type(left, right);
    const bool ordered = !ir::tests_equality(comparison);
    if (type == kText) {
        context.diagnostics.error(Kind{"cannot-compare"}, span,
                                  "text cannot be compared, since it changes with the language",
                                  "compare a string or an enum instead");
        type = kWrong;
    } else if (type != kWrong &&
               (type != common_type(right, left) || (ordered && (type == kBool || is_resource(type))))) {
        context.diagnostics.error(Kind{"cannot-compare"}, span,
                                  fmt::format("{} cannot be compared with {} this way", context.world.a_type(left.type),
                                              context.world.a_type(right.type)),
                                  left.type == right.type ? "use `==` or `!=`" : "both sides must be of one type");
        type = kWrong;
    }
    left = convert(context, std::move(left), type, span);
    right = convert(context, std::move(right), type, span);
    if (type != kWrong && left.constant() && right.constant()) {
        const bool outcome = is_scalar(type) ? fold(comparison, type == kFloat, left.bits, right.bits)
                                             : fold(comparison, false, compare_composed(left.chars, right.chars), 0);
        context.out.jump(outcome ? if_true : if_false);
        return outcome;
    }
    if (!is_scalar(type)) {
        Typed sign = context.out.new_slot(kInt);
        context.out.add(
            op::Compare{.sign = context.out.use(sign), .left = context.out.use(left), .right = context.out.use(right)});
        left = sign;
        right = int_constant(0);
    }
    context.out.branch(comparison, left, right, if_true, if_false);
    return {};
}

}  // namespace ssf::checking
