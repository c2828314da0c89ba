#pragma once

// A seeded player for random stories.

#include <ssf/game.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "tests/support/dice.h"

namespace ssf::testing {

// A line that a headless game takes at this pause.
std::string random_input(const Pause& pause, Dice& dice);
// Gives such a line to the game itself. False if it does not fit.
bool give_input(Game& game, const std::string& line);

// What to write to the standard input of a headless game, without --step: decisions up to the end or an error,
// each after a `:state`, with some rollbacks, saves and loads among them.
std::string random_session(const abi::Story& story, std::uint64_t seed);

}  // namespace ssf::testing
