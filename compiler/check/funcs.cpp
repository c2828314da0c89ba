#include "compiler/check/funcs.h"

#include <algorithm>

#include <fmt/core.h>
#include "compiler/check/arguments.h"
#include "compiler/check/arithmetic.h"
#include "compiler/check/collections.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/func_call.h"
#include "compiler/check/keys.h"
#include "compiler/check/old_names.h"
#include "compiler/check/tags.h"
#include "runtime/value/hash.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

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

Typed lower_extreme_of_all(Context& context, bool least, const FuncCall& call) {
    Typed best = lower_expression(context, call[0]);
    for (const ast::Expr* next : call.given.subspan(1))
        best = lower_extreme(context, least, std::move(best), lower_expression(context, *next), call.span);
    return best;
}

Typed lower_rounding(Context& context, const FuncCall& call, op::Func func) {
    Typed number = lower_expression(context, call[0]);
    if (number.type == kInt && !number.divided) return number;
    return apply(context, func, kInt, {convert(context, std::move(number), kFloat, call[0].span)});
}

Typed visits_of_scene(Context& context, Word scene) {
    Typed result = context.out.new_slot(kInt);
    context.out.add(op::Visits{.result = context.out.use(result), .scene = scene});
    return result;
}

using FuncHandler = Typed (*)(Context& context, const FuncCall& call);

constexpr auto kFuncHandlers = std::to_array<FuncHandler>({
#define SSF_FUNC(word, handler, ...) &(handler),
#include "grammar/builtins.def"
});

}  // namespace

Typed lower_min(Context& context, const FuncCall& call) { return lower_extreme_of_all(context, true, call); }
Typed lower_max(Context& context, const FuncCall& call) { return lower_extreme_of_all(context, false, call); }

Typed lower_clamp(Context& context, const FuncCall& call) {
    Typed number = lower_expression(context, call[0]);
    number = lower_extreme(context, false, std::move(number), lower_expression(context, call[1]), call.span);
    return lower_extreme(context, true, std::move(number), lower_expression(context, call[2]), call.span);
}

// abs(x)  =>  max(x, -x)
Typed lower_abs(Context& context, const FuncCall& call) {
    const Span span = call[0].span;
    const Typed value = lower_expression(context, call[0]);
    const Typed negated = lower_negation(context, value, span);
    return negated.wrong() ? negated : lower_extreme(context, false, value, negated, span);
}

Typed lower_int(Context& context, const FuncCall& call) {
    const Span span = call[0].span;
    const Typed value = lower_expression(context, call[0]);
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

Typed lower_round(Context& context, const FuncCall& call) { return lower_rounding(context, call, op::Func::round); }
Typed lower_floor(Context& context, const FuncCall& call) { return lower_rounding(context, call, op::Func::floor); }
Typed lower_ceil(Context& context, const FuncCall& call) { return lower_rounding(context, call, op::Func::ceil); }

Typed lower_pow(Context& context, const FuncCall& call) {
    const Typed base = lower_expression(context, call[0]), power = lower_expression(context, call[1]);
    const TypeId type = base.type == kInt && power.type == kInt ? kInt : kFloat;
    return apply(context, op::Func::power, type,
                 {convert(context, base, type, call[0].span), convert(context, power, type, call[1].span)});
}

Typed lower_sqrt(Context& context, const FuncCall& call) {
    return apply(context, op::Func::root, kFloat, {expect(context, call[0], kFloat)});
}

Typed lower_fixed(Context& context, const FuncCall& call) {
    return apply(context, op::Func::fixed, kString, {expect(context, call[0], kFloat), expect(context, call[1], kInt)});
}

Typed lower_tagged(Context& context, const FuncCall& call) { return tested_tag(context, call[0]); }

Typed visits_of(World& world, RunSymbol& action) {
    if (!action.visits.wrong() || !world.visited.contains(action.name) || action.scope == &world.library)
        return action.visits;
    const Word slot = world.add_variable(abi::Variable::hidden, fmt::format("{} visits", action.name), *action.scope,
                                         int_constant(0));
    world.out.variables.back().was = derived_old_names(world, action.was, "", " visits");
    return action.visits = {kInt, Place::variable, slot};
}

Typed lower_visits(Context& context, const FuncCall& call) {
    World& world = context.world;
    if (const std::optional<Typed> place = place_as_value(context, call[0], Named::scene)) {
        const Typed scene = convert(context, *place, world.types.named(Named::scene), call[0].span);
        return dispatch(context, "visits", scene, call.span, kInt, visits_of_scene);
    }
    const auto* reference = std::get_if<ast::Reference>(&call[0].node);
    RunSymbol* action = reference != nullptr ? context.names.peek_runnable(use_of(*reference->path)) : nullptr;
    if (action != nullptr && action->is_action() && !world.scene_names.contains(bare_name(call[0])) &&
        !visits_of(world, *action).wrong()) {
        context.names.action_named(call[0]);
        return action->visits;
    }
    const Scope* scene = context.names.scene_named(call[0]);
    return scene != nullptr ? visits_of_scene(context, scene->scene) : Typed{};
}

std::optional<Typed> lower_built_in_func(Context& context, const ast::Call& call, Span span, TypeId hint) {
    const ast::BuiltinInfo* func = ast::find_builtin(ast::kBuiltinFuncs, call.callee->name.text);
    if (func == nullptr || !call.callee->scope.text.empty()) return {};
    const std::size_t least = func->parameters.positional();
    const std::size_t most = func->variadic ? std::max(least, call.arguments.size()) : least;
    const auto given = sort_arguments(context, func->name, call.arguments, span, least, most);
    if (!given) return Typed{};
    return kFuncHandlers[static_cast<std::size_t>(func - ast::kBuiltinFuncs.data())](context, {*given, span, hint});
}

}  // namespace ssf::checking
