#include "compiler/check/arithmetic.h"

#include "compiler/check/expressions.h"
#include "compiler/check/fold.h"
#include "compiler/check/prose.h"

namespace ssf::checking {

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
        const int which = static_cast<int>(op) - static_cast<int>(ast::BinaryOp::add);
        context.diagnostics.error(Kind{"bad-operands"}, span,
                                  fmt::format("`{}` does not work on {} and {}", "+-*/%"[which],
                                              context.world.a_type(left.type), context.world.a_type(right.type)),
                                  adds && (!is_scalar(left.type) || !is_scalar(right.type))
                                      ? "to join them, write one string: \"…${…}…\""
                                      : "it needs two numbers");
        return {};
    }
    const auto opcode = static_cast<ir::Opcode>(static_cast<int>(op) - static_cast<int>(ast::BinaryOp::add) +
                                                static_cast<int>(ir::Opcode::add));
    const FullType type = left.type == kFloat ? kFloat : right.type;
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
        context.out.op(abi::OpKind::remainder, {result, left, right});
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
