// Operators on numbers, and the built-in funcs.

#include <algorithm>
#include <cmath>

#include "compiler/check/lowering.h"
#include "runtime/value/hash.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr std::array<std::string_view, 9> kBuiltInFuncs = {"tagged", "visits", "abs", "int", "lower",
                                                           "length", "random", "min", "max"};
constexpr std::size_t kFirstOfTwoArguments = 6;

std::optional<std::int64_t> fold_ints(ir::Opcode opcode, std::int64_t a, std::int64_t b) {
    if (opcode == ir::Opcode::add) return checked_add(a, b);
    if (opcode == ir::Opcode::subtract) return checked_subtract(a, b);
    if (opcode == ir::Opcode::multiply) return checked_multiply(a, b);
    if (opcode == ir::Opcode::divide) return b == -1 ? checked_subtract(0, a) : a / b;
    return b == -1 ? 0 : a % b;
}

double fold_floats(ir::Opcode opcode, double a, double b) {
    if (opcode == ir::Opcode::add) return a + b;
    if (opcode == ir::Opcode::subtract) return a - b;
    if (opcode == ir::Opcode::multiply) return a * b;
    return opcode == ir::Opcode::divide ? a / b : std::fmod(a, b);
}

}  // namespace

std::span<const std::string_view> built_in_func_names() { return kBuiltInFuncs; }

// Returns whether that is an error: in a constant it is, while a statement fails only if it is reached.
bool Lowering::always_fails(Span span, std::string_view cause) {
    world_.error(Kind{"always-fails"}, span, fmt::format("this always fails: {}", cause)).severity =
        action_ == kNone ? Severity::error : Severity::warning;
    return action_ == kNone;
}

Typed Lowering::arithmetic(ast::BinaryOp op, Typed left, Typed right, Span span) {
    if (left.wrong() || right.wrong()) return {};
    const bool adds = op == ast::BinaryOp::add;
    if (adds && left.type == kString && right.type == kString) return join({left, right}, span);
    if (!is_number(left.type) || !is_number(right.type)) {
        const int which = static_cast<int>(op) - static_cast<int>(ast::BinaryOp::add);
        world_.error(Kind{"bad-operands"}, span,
                     fmt::format("`{}` does not work on {} and {}", "+-*/%"[which], world_.a_type(left.type),
                                 world_.a_type(right.type)),
                     adds && (!is_scalar(left.type) || !is_scalar(right.type))
                         ? "to join them, write one string: \"…${…}…\""
                         : "it needs two numbers");
        return {};
    }
    const auto opcode = static_cast<ir::Opcode>(static_cast<int>(op) - static_cast<int>(ast::BinaryOp::add) +
                                                static_cast<int>(ir::Opcode::add));
    const FullType type = left.type == kFloat ? kFloat : right.type;
    const bool divided = left.divided || right.divided;
    left = convert(std::move(left), type, span);
    right = convert(std::move(right), type, span);
    if (opcode >= ir::Opcode::divide && right.constant() && (type == kInt ? right.bits == 0 : right.real() == 0)) {
        if (always_fails(span, "it divides by zero")) return {};
    } else if (left.constant() && right.constant()) {
        if (const auto folded = type == kInt ? fold_ints(opcode, left.bits, right.bits) : std::nullopt) {
            Typed result = int_constant(*folded);
            result.divided = divided || (opcode == ir::Opcode::divide && *folded * right.bits != left.bits);
            return result;
        }
        if (type == kFloat && std::isfinite(fold_floats(opcode, left.real(), right.real()))) {
            return float_constant(fold_floats(opcode, left.real(), right.real()));
        }
        if (always_fails(span, "the number is too large")) return {};
    }
    Typed result = out_.new_slot(type);
    if (type == kFloat && opcode == ir::Opcode::remainder) {
        out_.op(abi::OpKind::remainder, {result, left, right});
    } else {
        out_.compute(opcode, result, left, right);
    }
    result.divided = type == kInt && (divided || opcode == ir::Opcode::divide);
    return result;
}

Typed Lowering::negate(const Typed& value, Span span) {
    return arithmetic(ast::BinaryOp::subtract, int_constant(0),
                      is_number(value.type) ? value : convert(value, kInt, span), span);
}

Typed Lowering::extreme(bool least, Typed left, Typed right, Span span) {
    const FullType type = left.type == kFloat || right.type == kFloat ? kFloat : kInt;
    const std::array<Typed, 2> values = {convert(std::move(left), type, span), convert(std::move(right), type, span)};
    if (values[0].wrong() || values[1].wrong()) return {};
    const std::array<ir::BlockId, 3> blocks = {out_.new_block(), out_.new_block(), out_.new_block()};
    const auto known = compare(least ? ir::Comparison::less_equal : ir::Comparison::greater_equal, values[0], values[1],
                               span, blocks[0], blocks[1]);
    Typed result = out_.new_slot(type);
    for (std::size_t at = 0; at < 2; ++at) {
        out_.enter(blocks[at]);
        out_.move(result, values[at]);
        out_.jump(blocks[2]);
    }
    out_.enter(blocks[2]);
    return known ? values[*known ? 0 : 1] : result;
}

Typed Lowering::absolute(const Typed& value, Span span) {
    const Typed negated = negate(value, span);
    return negated.wrong() ? negated : extreme(false, value, negated, span);
}

Typed Lowering::to_int(const Typed& value, Span span) {
    if (value.type != kFloat && value.type != kString) {
        Typed whole = convert(value, kInt, span);
        whole.divided = false;
        return whole;
    }
    if (value.constant()) {
        if (const auto whole = value.type == kFloat ? truncate(value.real()) : parse_int(value.chars))
            return int_constant(*whole);
        if (always_fails(span, value.type == kFloat ? "the number is too large" : "that is not a whole number"))
            return {};
    }
    Typed result = out_.new_slot(kInt);
    out_.op(abi::OpKind::to_int, {result, value});
    return result;
}

Typed Lowering::random(const Typed& low, const Typed& high, Span span) {
    if (low.constant() && high.constant() && low.bits > high.bits)
        always_fails(span, "the first number is above the second");
    does(Effect::rolls, span, "uses", "random");
    Typed result = out_.new_slot(kInt);
    if (action_ == kNone) return result;
    out_.op(abi::OpKind::random, {result, low, high, row(count_of(world_.out.draws))});
    // By the words before it: a draw added elsewhere, or a new range, leaves it the same draw.
    const Span around{span.source, std::min(draw_context_, span.begin), span.begin};
    draw_context_ = span.end;
    // A fork is known only by its number, which a new fork would shift.
    Lowering* owner = this;
    while (owner->parent_ != nullptr) owner = owner->parent_;
    const Word words = words_key(around.text(), 0);
    const Word placed = key_of("draw", std::uint64_t{words} << 32U | out_.block_key);
    world_.out.draws.push_back({owner->action_, owner->unique_key(words), owner->unique_key(placed)});
    return result;
}

std::optional<Typed> Lowering::built_in_func(const ast::Call& call, Span span) {
    const std::string_view name = call.callee->name.text;
    const auto which =
        static_cast<std::size_t>(std::find(kBuiltInFuncs.begin(), kBuiltInFuncs.end(), name) - kBuiltInFuncs.begin());
    if (which == kBuiltInFuncs.size() || !call.callee->scope.text.empty()) return {};
    const std::size_t count = which < kFirstOfTwoArguments ? 1 : 2;
    const bool variadic = name == "min" || name == "max";
    const auto given =
        sort_arguments(name, call.arguments, span, count, variadic ? std::max(count, call.arguments.size()) : count);
    if (!given) return Typed{};
    const ast::Expr& first = *(*given)[0];
    if (name == "tagged") return tested_tag(first);
    if (name == "abs") return absolute(expression(first), first.span);
    if (name == "int") return to_int(expression(first), first.span);
    if (name == "random") {
        const Typed low = expect(first, kInt);
        return random(low, expect(*(*given)[1], kInt), span);
    }
    if (variadic) {
        Typed best = expression(first);
        for (const ast::Expr* next : std::span(*given).subspan(1))
            best = extreme(name == "min", std::move(best), expression(*next), span);
        return best;
    }
    Typed result = out_.new_slot(name == "lower" ? kString : kInt);
    if (name == "visits") {
        const Scope* scene = scene_named(first);
        out_.op(abi::OpKind::visits, {result, row(scene != nullptr ? scene->scene : 0)});
        return scene != nullptr ? result : Typed{};
    }
    Typed string = expect(first, kString);
    if (string.wrong()) return string;
    if (string.constant()) {
        return name == "lower" ? string_constant(to_lower(string.chars))
                               : int_constant(static_cast<std::int64_t>(count_characters(string.chars)));
    }
    out_.op(name == "lower" ? abi::OpKind::lower : abi::OpKind::length, {result, string});
    return result;
}

}  // namespace ssf::checking
