// The built-in funcs whose result depends on chance, or on how often they have run.

#include <fmt/core.h>

#include "compiler/check/arithmetic.h"
#include "compiler/check/collections.h"
#include "compiler/check/expressions.h"
#include "compiler/check/func_call.h"
#include "compiler/check/keys.h"
#include "compiler/check/variables.h"

namespace ssf::checking {
namespace {

// Returns its row. It is known by the words before it: a draw added elsewhere, or a new range, leaves it the same draw.
Word add_draw(Context& context, Span span) {
    if (context.action == kNone) return 0;
    const Span around{span.source, std::min(context.draw_context, span.begin), span.begin};
    context.draw_context = span.end;
    // A fork is known only by its number, which a new fork would shift.
    Context* owner = &context;
    while (owner->parent != nullptr) owner = owner->parent;
    const Word words = words_key(around.text(), 0);
    const Word placed = key_of("draw", std::uint64_t{words} << 32U | context.out.block_key);
    context.world.out.draws.push_back(
        {owner->action, unique_key(*owner, words), unique_key(*owner, placed), 0, 0, 0, 0});
    return count_of(context.world.out.draws) - 1;
}

Typed pick_items(Context& context, const FuncCall& call, bool each) {
    Types& types = context.world.types;
    const bool hinted = call.hint != kWrong && std::holds_alternative<ast::List>(call[0].node);
    const TypeId hint = !hinted ? kWrong : each ? call.hint : types.list_of(call.hint, call.span);
    const Typed items = expect_items(context, lower_expression(context, call[0], hint), call[0].span);
    note_effect(context, Effect::rolls, call.span, "uses", each ? "shuffled" : "pick");
    if (items.wrong()) return {};
    const TypeId item = types.part(items.type);
    Typed result = context.out.new_slot(each ? types.list_of(item, call.span) : item, {&items, 1});
    context.out.add(op::Pick{.result = context.out.use(result),
                             .items = context.out.use(items),
                             .each = context.out.use(bool_constant(each)),
                             .draw = add_draw(context, call.span)});
    return result;
}

enum class Variation : std::uint8_t { sequence, cycle, shuffle };

Typed next_turn(Context& context, const FuncCall& call, Variation how) {
    Builder& out = context.out;
    Typed turn = out.new_slot(kInt);
    if (context.action == kNone) return turn;
    const Typed count = int_constant(std::ssize(call.given));
    if (how == Variation::shuffle) {
        const Typed none{context.world.types.list_of(kInt, call.span), Place::constant};
        out.add(op::Deal{.result = out.use(turn),
                         .dealt = out.use(hidden_variable(context, "shuffle", 0, none)),
                         .count = out.use(count),
                         .draw = add_draw(context, call.span)});
    } else {
        out.add(op::Turn{.result = out.use(turn),
                         .count = out.use(count),
                         .goes_round = out.use(bool_constant(how == Variation::cycle)),
                         .draw = add_draw(context, call.span)});
    }
    return turn;
}

bool is_plain_literal(const ast::Expr* expr) {
    const auto* string = std::get_if<ast::String>(&expr->node);
    return string != nullptr ? string->holes.empty() : std::holds_alternative<ast::Int>(expr->node);
}

Typed lower_variation(Context& context, const FuncCall& call, Variation how, std::string_view name) {
    if (!context.unvarying.empty()) {
        context.diagnostics.error(
            Kind{"misplaced-variation"}, call.span,
            fmt::format("`{}` moves on each time, so it cannot stand in {}", name, context.unvarying),
            "put it in a line, or in a `let` before this");
        return {};
    }
    note_effect(context, Effect::writes, call.span, "moves on", name);
    const Typed turn = next_turn(context, call, how);
    // With no branch, the explorer need not tell the turns apart.
    if (std::ranges::all_of(call.given, is_plain_literal)) {
        const Typed all = lower_items(context, call.given, call.span, call.hint);
        return all.wrong() ? all : item_at(context, all, turn, context.world.types.part(all.type));
    }
    std::vector<ir::BlockId> blocks;
    while (blocks.size() + 1 < call.given.size()) {
        const ir::BlockId taken = context.out.new_block(), next = context.out.new_block();
        context.out.branch(ir::Comparison::equal, turn, int_constant(std::ssize(blocks)), taken, next);
        blocks.push_back(taken);
        context.out.enter(next);
    }
    blocks.push_back(context.out.here());
    return lower_alternatives(context, call.given, blocks, call.hint);
}

}  // namespace

Typed lower_random(Context& context, const FuncCall& call) {
    const Typed low = expect(context, call[0], kInt);
    const Typed high = expect(context, call[1], kInt);
    if (low.constant() && high.constant() && low.bits > high.bits)
        always_fails(context, call.span, "the first number is above the second");
    note_effect(context, Effect::rolls, call.span, "uses", "random");
    Typed result = context.out.new_slot(kInt);
    context.out.add(op::Random{.result = context.out.use(result),
                               .least = context.out.use(low),
                               .most = context.out.use(high),
                               .draw = add_draw(context, call.span)});
    return result;
}

Typed lower_pick(Context& context, const FuncCall& call) { return pick_items(context, call, false); }
Typed lower_shuffled(Context& context, const FuncCall& call) { return pick_items(context, call, true); }

Typed lower_sequence(Context& context, const FuncCall& call) {
    return lower_variation(context, call, Variation::sequence, "sequence");
}
Typed lower_cycle(Context& context, const FuncCall& call) {
    return lower_variation(context, call, Variation::cycle, "cycle");
}
Typed lower_shuffle(Context& context, const FuncCall& call) {
    return lower_variation(context, call, Variation::shuffle, "shuffle");
}

}  // namespace ssf::checking
