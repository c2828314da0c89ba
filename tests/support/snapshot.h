#pragma once

#include <ssf/game.h>

#include <string>

namespace ssf::testing {

// The pause, the state and the stage as text, for comparing two games.
std::string snapshot(const Game& game);

}  // namespace ssf::testing
