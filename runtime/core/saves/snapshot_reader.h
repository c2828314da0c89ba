#pragma once

#include <ssf/game.h>

#include <optional>
#include <vector>

#include "runtime/core/identity/finder.h"
#include "runtime/core/saves/snapshot.h"

namespace ssf::core {

// The snapshot is complete. What it does not name is as `init` leaves it, and a task or a pop-up that cannot be kept
// goes to `lost`. Nothing if its place is gone.
std::optional<State> read_snapshot(Program& program, Names& names, Finder& finder, const Snapshot& snapshot,
                                   std::uint64_t seed, std::vector<LoadResult::Change>& lost);

// The slot that marks the option as used; kNone if it is no longer `once`. Nothing if the option is gone.
std::optional<Word> find_mark(Program& program, Finder& finder, const SavedOnce& once);

}  // namespace ssf::core
