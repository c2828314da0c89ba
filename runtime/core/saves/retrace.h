#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/save_file.h"

namespace ssf::core {

// The pause numbers in it are those of the replay.
struct Retraced {
    bool arrived = false;
    std::int64_t stop = 0;  // The saved pause, or the one to go back to.
    // How far it got: in decisions, then along the save's trail.
    std::pair<Word, std::size_t> progress{};
    std::optional<std::int64_t> reached_at{};  // The last of the trail's pauses that it met.
    std::int64_t redrawn_at = INT64_MAX;       // See Feed.
    Place obstacle{};
    std::optional<std::int64_t> new_question{};  // It used every decision, and then came to this.
    std::optional<State> state{};                // At `stop`, if that is where it ended.
};

// Replays a save in a story that has changed, and adds the decisions that still fit to `history`, which holds
// the rest of the journal. With `from_checkpoint`, its origin is the save's last checkpoint.
Retraced retrace(Program& program, Names& names, Finder& finder, const SaveFile& file, History& history,
                 bool from_checkpoint);

// In the source of the outermost action where they part.
Side side_of(Program& program, const Position& one, const Position& other);
// For a position that is reached after that many decisions.
Side side_of_last_decision(Program& program, const Journal& journal, Word decisions, const Position& position);

}  // namespace ssf::core
