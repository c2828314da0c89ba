#pragma once

#include <ssf/game.h>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/decision_writer.h"

namespace ssf::core {

// `now` is the history's latest state, and its act is over. At a story error it saves the pause before.
std::string make_save(Program& program, History& history, DecisionCache& cache, const State& now, SaveInfo info);

}  // namespace ssf::core
