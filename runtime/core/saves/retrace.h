#pragma once

#include <cstdint>
#include <utility>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/atlas.h"

namespace ssf::core {

struct Retraced {
    bool arrived = false;
    std::int64_t stop = 0;  // The saved pause, or the one to go back to.
    // How far it got: in decisions, then along the save's trail.
    std::pair<Word, std::size_t> progress;
};

// Replays a save in a story that has changed, and adds the decisions that still fit to `history`, which holds
// the rest of the journal. With `from_checkpoint`, its origin is the save's last checkpoint.
Retraced retrace(Program& program, Names& names, Atlas& atlas, const SaveFile& file, History& history,
                 bool from_checkpoint);

}  // namespace ssf::core
