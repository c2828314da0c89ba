#include "compiler/check/funcs.h"

#include <algorithm>

#include "compiler/check/arguments.h"
#include "compiler/check/arithmetic.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/tags.h"
#include "runtime/value/hash.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

constexpr std::array<std::string_view, 9> kBuiltInFuncs = {"tagged", "visits", "abs", "int", "lower",
                                                           "length", "random", "min", "max"};
constexpr std::size_t kFirstOfTwoArguments = 6;

Typed lower_extreme(Context& context, bool least, Typed left, Typed right, Span span) {
    const FullType type = left.type == kFloat || right.type == kFloat ? kFloat : kInt;
    const std::array<Typed, 2> values = {convert(context, std::move(left), type, span),
                                         convert(context, std::move(right), type, span)};
    if (values[0].wrong() || values[1].wrong()) return {};
    const std::array<ir::BlockId, 3> blocks = {context.out.new_block(), context.out.new_block(),
                                               context.out.new_block()};
    const auto known = lower_comparison(context, least ? ir::Comparison::less_equal : ir::Comparison::greater_equal,
                                        values[0], values[1], span, blocks[0], blocks[1]);
    Typed result = context.out.new_slot(type);
    for (std::size_t at = 0; at < 2; ++at) {
        context.out.enter(blocks[at]);
        context.out.move(result, values[at]);
        context.out.jump(blocks[2]);
    }
    context.out.enter(blocks[2]);
    return known ? values[*known ? 0 : 1] : result;
}

Typed lower_abs(Context& context, const Typed& value, Span span) {
    const Typed negated = lower_negation(context, value, span);
    return negated.wrong() ? negated : lower_extreme(context, false, value, negated, span);
}

Typed lower_to_int(Context& context, const Typed& value, Span span) {
    if (value.type != kFloat && value.type != kString) {
        Typed whole = convert(context, value, kInt, span);
        whole.divided = false;
        return whole;
    }
    if (value.constant()) {
        if (const auto whole = value.type == kFloat ? truncate(value.real()) : parse_int(value.chars))
            return int_constant(*whole);
        if (always_fails(context, span,
                         value.type == kFloat ? "the number is too large" : "that is not a whole number"))
            return {};
    }
    Typed result = context.out.new_slot(kInt);
    context.out.op(abi::OpKind::to_int, {result, value});
    return result;
}

Typed lower_random(Context& context, const Typed& low, const Typed& high, Span span) {
    if (low.constant() && high.constant() && low.bits > high.bits)
        always_fails(context, span, "the first number is above the second");
    note_effect(context, Effect::rolls, span, "uses", "random");
    Typed result = context.out.new_slot(kInt);
    if (context.action == kNone) return result;
    context.out.op(abi::OpKind::random, {result, low, high, row(count_of(context.world.out.draws))});
    // By the words before it: a draw added elsewhere, or a new range, leaves it the same draw.
    const Span around{span.source, std::min(context.draw_context, span.begin), span.begin};
    context.draw_context = span.end;
    // A fork is known only by its number, which a new fork would shift.
    Context* owner = &context;
    while (owner->parent != nullptr) owner = owner->parent;
    const Word words = words_key(around.text(), 0);
    const Word placed = key_of("draw", std::uint64_t{words} << 32U | context.out.block_key);
    context.world.out.draws.push_back({owner->action, unique_key(*owner, words), unique_key(*owner, placed)});
    return result;
}

}  // namespace

std::span<const std::string_view> built_in_func_names() { return kBuiltInFuncs; }

std::optional<Typed> lower_built_in_func(Context& context, const ast::Call& call, Span span) {
    const std::string_view name = call.callee->name.text;
    const auto which =
        static_cast<std::size_t>(std::find(kBuiltInFuncs.begin(), kBuiltInFuncs.end(), name) - kBuiltInFuncs.begin());
    if (which == kBuiltInFuncs.size() || !call.callee->scope.text.empty()) return {};
    const std::size_t count = which < kFirstOfTwoArguments ? 1 : 2;
    const bool variadic = name == "min" || name == "max";
    const auto given = sort_arguments(context, name, call.arguments, span, count,
                                      variadic ? std::max(count, call.arguments.size()) : count);
    if (!given) return Typed{};
    const ast::Expr& first = *(*given)[0];
    if (name == "tagged") return tested_tag(context, first);
    if (name == "abs") return lower_abs(context, lower_expression(context, first), first.span);
    if (name == "int") return lower_to_int(context, lower_expression(context, first), first.span);
    if (name == "random") {
        const Typed low = expect(context, first, kInt);
        return lower_random(context, low, expect(context, *(*given)[1], kInt), span);
    }
    if (variadic) {
        Typed best = lower_expression(context, first);
        for (const ast::Expr* next : std::span(*given).subspan(1))
            best = lower_extreme(context, name == "min", std::move(best), lower_expression(context, *next), span);
        return best;
    }
    Typed result = context.out.new_slot(name == "lower" ? kString : kInt);
    if (name == "visits") {
        const Scope* scene = context.names.scene_named(first);
        context.out.op(abi::OpKind::visits, {result, row(scene != nullptr ? scene->scene : 0)});
        return scene != nullptr ? result : Typed{};
    }
    Typed string = expect(context, first, kString);
    if (string.wrong()) return string;
    if (string.constant()) {
        return name == "lower" ? string_constant(to_lower(string.chars))
                               : int_constant(static_cast<std::int64_t>(count_characters(string.chars)));
    }
    context.out.op(name == "lower" ? abi::OpKind::lower : abi::OpKind::length, {result, string});
    return result;
}

}  // namespace ssf::checking
