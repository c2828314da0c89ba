#pragma once

#include <ssf/game.h>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/save_file.h"

namespace ssf::core {

// `now` is the history's latest state, and its act is over. At a story error it saves the pause before.
SaveFile make_save(Program& program, History& history, const State& now, SaveInfo info);

}  // namespace ssf::core
