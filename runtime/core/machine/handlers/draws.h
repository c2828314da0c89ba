#pragma once

// Ops whose result depends on chance, or on how often they have run.

#include <algorithm>

#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/context.h"

namespace ssf::core::handlers {

// So that a pause that is worked out again gets the same results.
inline void note_draw(Context& context, Word site) {
    if (context.program.story.draws[site].at_pause == 0 || context.is_ambient()) return;
    State& state = context.state;
    if (std::ranges::find(state.drawn, site, &Drawn::site) == state.drawn.end())
        state.drawn.push_back({site, state.draws[site]});
}

inline void run(Context& context, const Operands& operands, const op::Random& random) {
    const std::int64_t least = operands.integer(random.least), most = operands.integer(random.most);
    if (least > most) {
        throw StoryError{"random(" + std::to_string(least) + ", " + std::to_string(most) +
                         ") has its first number above its second"};
    }
    context.charge(kDrawSteps);
    note_draw(context, random.draw.row());
    operands.scalar_slot(random.result).i = context.outside.draw(random.draw.row(), least, most);
}

inline void run(Context& context, const Operands& operands, const op::Pick& pick) {
    // The journal keeps each one.
    constexpr std::int64_t kPickSteps = 300;
    const Box& whole = operands.composite(pick.items);
    const abi::TypeId type = item_type(context.program.story, pick.items.type());
    note_draw(context, pick.draw.row());
    const auto pick_from = [&](const Box& among) {
        const std::size_t index = context.outside.pick(pick.draw.row(), type, among);
        context.spend(kPickSteps + 4 * items::at(among, index).box.bytes());
        return index;
    };
    if (pick.each.bits() == 0) {
        if (whole.count() == 0) throw StoryError{"there is nothing to pick from"};
        return operands.put(pick.result, Datum(items::at(whole, pick_from(whole))));
    }
    Box left = whole, dealt;
    while (left.count() > 0) {
        const std::size_t index = left.count() > 1 ? pick_from(left) : 0;
        items::append(dealt, items::at(left, index));
        items::erase(left, index, 1);
    }
    operands.put(pick.result, {{}, std::move(dealt)});
}

inline void run(Context& context, const Operands& operands, const op::Turn& turn) {
    note_draw(context, turn.draw.row());
    const std::int64_t turns = context.state.draws[turn.draw.row()]++, count = turn.count.bits();
    operands.scalar_slot(turn.result).i = turn.goes_round.bits() != 0 ? turns % count : std::min(turns, count - 1);
}

// The count of draws says how far the round has gone, so a deal that is made again replaces the last.
inline void run(Context& context, const Operands& operands, const op::Deal& deal) {
    const Word site = deal.draw.row();
    note_draw(context, site);
    const std::int64_t turns = context.state.draws[site], count = deal.count.bits();
    Box& dealt = operands.box_slot(deal.dealt);
    const auto kept = std::min(dealt.count(), static_cast<std::size_t>(turns % count));
    items::erase(dealt, kept, dealt.count() - kept);
    std::vector<std::int64_t> gone;
    items::each(dealt, [&](const Datum& card) { gone.push_back(card.scalar.i); });
    std::ranges::sort(gone);
    context.spend(kCommandSteps + kOpSteps * count);
    std::int64_t card = context.outside.draw(site, 0, count - 1 - std::ssize(gone));
    context.state.draws[site] = turns + 1;
    for (const std::int64_t one : gone) card += one <= card ? 1 : 0;
    items::append(dealt, {{.i = card}});
    operands.scalar_slot(deal.result).i = card;
}

}  // namespace ssf::core::handlers
