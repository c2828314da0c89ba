#include "compiler/check/counters.h"

#include "compiler/check/arguments.h"
#include "compiler/check/arithmetic.h"
#include "compiler/check/expressions.h"
#include "compiler/check/statements.h"
#include "compiler/check/variables.h"

namespace ssf::checking {
namespace {

std::optional<Use> counter_name(Context& context, const ast::Expr& expr) {
    if (!std::holds_alternative<ast::String>(expr.node)) return context.names.name_in(expr, "a counter");
    const auto chars = constant_string(context, expr);
    return chars ? std::optional(use_of(context.world, *chars, expr.span)) : std::nullopt;
}

Typed counter_value(Context& context, const ast::Expr& expr) {
    if (!std::holds_alternative<ast::String>(expr.node)) return expect(context, expr, kInt);
    const auto use = counter_name(context, expr);
    return use ? convert(context, read_value(context, *use), kInt, expr.span) : Typed{};
}

}  // namespace

void lower_counter(Context& context, const ast::Builtin& builtin, Span span) {
    const bool adds = builtin.keyword == ast::Keyword::counter_add;
    const Builder::Slots slots = context.out.top;
    const auto use = counter_name(context, builtin.arguments[0].value);
    Word persistent = kNone;
    const Typed target = use ? writable(context, *use, adds, persistent) : Typed{};
    Typed value = counter_value(context, builtin.arguments[1].value);
    if (target.wrong() ||
        (target.type != kFloat && convert(context, target, kInt, builtin.arguments[0].value.span).wrong()))
        return;
    if (adds) value = lower_arithmetic(context, ast::BinaryOp::add, target, std::move(value), span);
    context.out.move_last(target, convert(context, std::move(value), target.type, span), slots);
    wrote(context, persistent);
}

void lower_if_counter(Context& context, const ast::Builtin& builtin, Span) {
    using ir::Comparison;
    static constexpr std::array kComparisons = {Comparison::equal,      Comparison::greater,
                                                Comparison::less,       Comparison::not_equal,
                                                Comparison::less_equal, Comparison::greater_equal};
    const Comparison comparison =
        kComparisons[one_of(context, builtin.arguments[0].value, {"eq", "gr", "ls", "eq_n", "gr_n", "ls_n"})];
    Typed left = counter_value(context, builtin.arguments[1].value);
    Typed right = counter_value(context, builtin.arguments[2].value);
    const ir::BlockId if_true = context.out.new_block();
    const ir::BlockId if_false = context.out.new_block();
    lower_comparison(context, comparison, std::move(left), std::move(right), builtin.keyword_span, if_true, if_false);
    lower_two_ways(context, builtin, if_true, if_false);
}

}  // namespace ssf::checking
