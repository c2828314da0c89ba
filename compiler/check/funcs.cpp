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

// As many arguments as its row of builtins.def asks for.
using Given = std::span<const ast::Expr* const>;

Typed lower_extreme(Context& context, bool least, Typed left, Typed right, Span span) {
    const TypeId type = left.type == kFloat || right.type == kFloat ? kFloat : kInt;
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

Typed lower_extreme_of_all(Context& context, bool least, Given given, Span span) {
    Typed best = lower_expression(context, *given[0]);
    for (const ast::Expr* next : given.subspan(1))
        best = lower_extreme(context, least, std::move(best), lower_expression(context, *next), span);
    return best;
}

Typed lower_min(Context& context, Given given, Span span) { return lower_extreme_of_all(context, true, given, span); }

Typed lower_max(Context& context, Given given, Span span) { return lower_extreme_of_all(context, false, given, span); }

// abs(x)  =>  max(x, -x)
Typed lower_abs(Context& context, Given given, Span) {
    const Span span = given[0]->span;
    const Typed value = lower_expression(context, *given[0]);
    const Typed negated = lower_negation(context, value, span);
    return negated.wrong() ? negated : lower_extreme(context, false, value, negated, span);
}

Typed lower_int(Context& context, Given given, Span) {
    const Span span = given[0]->span;
    const Typed value = lower_expression(context, *given[0]);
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
    context.out.add(op::ToInt{.result = context.out.use(result), .value = context.out.use(value)});
    return result;
}

Typed lower_random(Context& context, Given given, Span span) {
    const Typed low = expect(context, *given[0], kInt);
    const Typed high = expect(context, *given[1], kInt);
    if (low.constant() && high.constant() && low.bits > high.bits)
        always_fails(context, span, "the first number is above the second");
    note_effect(context, Effect::rolls, span, "uses", "random");
    Typed result = context.out.new_slot(kInt);
    if (context.action == kNone) return result;
    context.out.add(op::Random{.result = context.out.use(result),
                               .least = context.out.use(low),
                               .most = context.out.use(high),
                               .draw = count_of(context.world.out.draws)});
    // By the words before it: a draw added elsewhere, or a new range, leaves it the same draw.
    const Span around{span.source, std::min(context.draw_context, span.begin), span.begin};
    context.draw_context = span.end;
    // A fork is known only by its number, which a new fork would shift.
    Context* owner = &context;
    while (owner->parent != nullptr) owner = owner->parent;
    const Word words = words_key(around.text(), 0);
    const Word placed = key_of("draw", std::uint64_t{words} << 32U | context.out.block_key);
    context.world.out.draws.push_back({owner->action, unique_key(*owner, words), unique_key(*owner, placed), 0, 0, 0});
    return result;
}

Typed lower_tagged(Context& context, Given given, Span) { return tested_tag(context, *given[0]); }

Typed lower_visits(Context& context, Given given, Span) {
    Typed result = context.out.new_slot(kInt);
    const Scope* scene = context.names.scene_named(*given[0]);
    context.out.add(op::Visits{.result = context.out.use(result), .scene = scene != nullptr ? scene->scene : 0});
    return scene != nullptr ? result : Typed{};
}

Typed lower_lower(Context& context, Given given, Span) {
    Typed result = context.out.new_slot(kString);
    Typed string = expect(context, *given[0], kString);
    if (string.wrong()) return string;
    if (string.constant()) return string_constant(to_lower(string.chars));
    context.out.add(op::Lower{.result = context.out.use(result), .string = context.out.use(string)});
    return result;
}

Typed lower_length(Context& context, Given given, Span) {
    Typed result = context.out.new_slot(kInt);
    Typed string = expect(context, *given[0], kString);
    if (string.wrong()) return string;
    if (string.constant()) return int_constant(static_cast<std::int64_t>(count_characters(string.chars)));
    context.out.add(op::Length{.result = context.out.use(result), .string = context.out.use(string)});
    return result;
}

using FuncHandler = Typed (*)(Context& context, Given given, Span span);

constexpr auto kFuncHandlers = std::to_array<FuncHandler>({
#define SSF_FUNC(word, handler, ...) &(handler),
#include "grammar/builtins.def"
});

}  // namespace

std::optional<Typed> lower_built_in_func(Context& context, const ast::Call& call, Span span) {
    const ast::BuiltinInfo* func = ast::find_builtin(ast::kBuiltinFuncs, call.callee->name.text);
    if (func == nullptr || !call.callee->scope.text.empty()) return {};
    const std::size_t least = func->parameters.positional();
    const std::size_t most = func->variadic ? std::max(least, call.arguments.size()) : least;
    const auto given = sort_arguments(context, func->name, call.arguments, span, least, most);
    if (!given) return Typed{};
    return kFuncHandlers[static_cast<std::size_t>(func - ast::kBuiltinFuncs.data())](context, *given, span);
}

}  // namespace ssf::checking
