#pragma once

// What the choice at which a state stands puts before the player.

#include <vector>

#include "runtime/core/machine/answers.h"

namespace ssf::core {

struct Offer {
    Word option = 0;  // Among all of the choice's, as written.
    bool enabled = true;
    Word place = 0;  // In the choice's lists, if it has them.
};

// An item of op::Choice::offers has this for its scalar, and the values of its loops in its box.
constexpr std::int64_t offer_code(std::int64_t option, bool enabled) { return 2 * option + (enabled ? 1 : 0); }

// In the order shown, the greyed ones too. None unless the state is at a choice.
std::vector<Offer> offers_at(const Program& program, const State& state);

// Those that can be picked.
std::vector<Offer> enabled_offers(const Program& program, const State& state);

Box label_of(const Program& program, const State& state, const Offer& offer);

// One for each of `offers`, which is all that enabled_offers() gave. `only` stops at that one, and gives it alone.
std::vector<Answer> answers_for(const Program& program, const State& state, const std::vector<Offer>& offers,
                                std::optional<std::size_t> only = {});

// The index among `offers` of the one that an answer names.
std::optional<std::size_t> find_offer(const Program& program, const State& state, const std::vector<Offer>& offers,
                                      const Answer& answer);

}  // namespace ssf::core
