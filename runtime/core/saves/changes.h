#pragma once

// How a loaded game differs from its save.

#include <ssf/game.h>

#include <vector>

#include "runtime/core/identity/finder.h"
#include "runtime/core/saves/snapshot.h"

namespace ssf::core {

using Changes = std::vector<LoadResult::Change>;

// Every value of the snapshot that the state does not hold. `worked_out` says that the state owes nothing to any
// snapshot, so that what only a snapshot needs, such as a local's name, is no loss.
Changes list_changes(Program& program, Names& names, Finder& finder, const Snapshot& saved, const State& state,
                     bool worked_out);

// The `kept` variables to which the state gives another value than the snapshot, with the snapshot's.
std::vector<std::pair<Word, Datum>> kept_values(const Program& program, Names& names, const Snapshot& saved,
                                                const State& state);

}  // namespace ssf::core
