#pragma once

#include <optional>

#include "runtime/core/saves/persistent.h"

namespace ssf::core {

// The pause that advancing would come to, played on a copy. Nothing if a decision or a draw lies in between.
std::optional<Pause> peek(Program& program, const State& state, Persistent& persistent);

}  // namespace ssf::core
