#pragma once

// A state at a scene change, by name.

#include <optional>
#include <string>
#include <vector>

#include "runtime/core/saves/atlas.h"

namespace ssf::core {

Checkpoint write_checkpoint(Program& program, Names& names, Atlas& atlas, const State& state);

// What the checkpoint does not name is as `init` leaves it. Nothing if what it enters is gone.
std::optional<State> read_checkpoint(Program& program, Names& names, Atlas& atlas, const Checkpoint& checkpoint,
                                     std::uint64_t seed, std::vector<std::string>& notices);

}  // namespace ssf::core
