#include "compiler/check/arithmetic.h"

#include "compiler/check/expressions.h"
#include "compiler/check/fold.h"
#include "compiler/check/prose.h"
#include "runtime/abi/exhaustive.h"

namespace ssf::checking {

Operation operation_of(ast::BinaryOp op) {
    switch (op) {
        case ast::BinaryOp::equal:
            return {.comparison = ir::Comparison::equal};
        case ast::BinaryOp::not_equal:
            return {.comparison = ir::Comparison::not_equal};
        case ast::BinaryOp::less:
            return {.comparison = ir::Comparison::less};
        case ast::BinaryOp::less_equal:
            return {.comparison = ir::Comparison::less_equal};
        case ast::BinaryOp::greater:
            return {.comparison = ir::Comparison::greater};
        case ast::BinaryOp::greater_equal:
            return {.comparison = ir::Comparison::greater_equal};
        case ast::BinaryOp::add:
            return {.opcode = ir::Opcode::add, .symbol = '+'};
        case ast::BinaryOp::subtract:
            return {.opcode = ir::Opcode::subtract, .symbol = '-'};
        case ast::BinaryOp::multiply:
            return {.opcode = ir::Opcode::multiply, .symbol = '*'};
        case ast::BinaryOp::divide:
            return {.opcode = ir::Opcode::divide, .symbol = '/'};
        case ast::BinaryOp::remainder:
            return {.opcode = ir::Opcode::remainder, .symbol = '%'};
        case ast::BinaryOp::logical_or:
        case ast::BinaryOp::logical_and:
            break;
    }
    return {};
}

bool always_fails(Context& context, Span span, std::string_view cause) {
    context.diagnostics.error(Kind{"always-fails"}, span, fmt::format("this always fails: {}", cause)).severity =
        context.action == kNone ? Severity::error : Severity::warning;
    return context.action == kNone;
}

Typed lower_arithmetic(Context& context, ast::BinaryOp op, Typed left, Typed right, Span span) {
    if (left.wrong() || right.wrong()) return {};
    const bool adds = op == ast::BinaryOp::add;
    if (adds && left.type == kString && right.type == kString) return join_parts(context, {left, right}, span);
    if (!is_number(left.type) || !is_number(right.type)) {
        context.diagnostics.error(Kind{"bad-operands"}, span,
                                  fmt::format("`{}` does not work on {} and {}", operation_of(op).symbol,
                                              context.world.types.a(left.type), context.world.types.a(right.type)),
                                  adds && (!is_scalar(left.type) || !is_scalar(right.type)) && !is_composite(right.type)
                                      ? "to join them, write one string: \"…${…}…\""
                                      : "it needs two numbers");
        return {};
    }
    const ir::Opcode opcode = operation_of(op).opcode.value();
    const TypeId type = left.type == kFloat ? kFloat : right.type;
    const bool divided = left.divided || right.divided;
    left = convert(context, std::move(left), type, span);
    right = convert(context, std::move(right), type, span);
    if (ir::divides(opcode) && right.constant() && (type == kInt ? right.bits == 0 : right.real() == 0)) {
        if (always_fails(context, span, "it divides by zero")) return {};
    } else if (left.constant() && right.constant()) {
        if (const auto folded = fold(opcode, type == kFloat, left.bits, right.bits)) {
            Typed result{type, Place::constant, *folded};
            result.divided =
                type == kInt && (divided || (opcode == ir::Opcode::divide && *folded * right.bits != left.bits));
            return result;
        }
        if (always_fails(context, span, "the number is too large")) return {};
    }
    Typed result = context.out.new_slot(type);
    if (type == kFloat && opcode == ir::Opcode::remainder) {
        context.out.add(op::Remainder{
            .result = context.out.use(result), .left = context.out.use(left), .right = context.out.use(right)});
    } else {
        context.out.compute(opcode, result, left, right);
    }
    result.divided = type == kInt && (divided || opcode == ir::Opcode::divide);
    return result;
}

Typed lower_negation(Context& context, const Typed& value, Span span) {
    return lower_arithmetic(context, ast::BinaryOp::subtract, int_constant(0),
                            is_number(value.type) ? value : convert(context, value, kInt, span), span);
}

}  // namespace ssf::checking
