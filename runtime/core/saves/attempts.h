#pragma once

// The ways to make a playthrough of a save, and whether one of them is true to it.

#include <optional>

#include "runtime/core/saves/changes.h"
#include "runtime/core/saves/retrace.h"

namespace ssf::core {

struct Attempt {
    History history;
    Retraced retraced;                                // For one that is no replay, only `arrived`, `stop` and `state`.
    Changes lost;                                     // On the way from its origin.
    std::vector<std::pair<Ref, std::int64_t>> drawn;  // How often each `random` had been drawn at its origin.

    // Moves `stop` to that pause.
    const State& stand_at(Program& program, std::int64_t pause);
};

// Why a replay that gets to a recorded pause has not got there as the player did.
enum class Flaw : std::uint8_t { none, other_turn, other_draws, other_kept_value };

class Attempts {
public:
    Attempts(Program& program, Names& names, Finder& finder, const SaveFile& file)
        : program_(program), names_(names), finder_(finder), file_(file) {}

    // These give nothing if what they would start from is gone.
    std::optional<Attempt> exactly();
    std::optional<Attempt> from_start() { return replay(file_.origin, false); }
    std::optional<Attempt> from_checkpoint() {
        return file_.checkpoint ? replay(file_.checkpoint, true) : std::nullopt;
    }
    // Goes straight to that pause of the trail.
    std::optional<Attempt> from_snapshot(std::size_t pause);
    // Makes the pause at which it stands its origin, with those values.
    static void rebase(Program& program, Attempt& attempt, const std::vector<std::pair<Word, Datum>>& values);

    // The attempt stands at that pause of the trail.
    Flaw flaw_of(const Attempt& attempt, std::size_t pause);

    Snapshot complete(const Snapshot& part) const { return file_.now ? completed(part, *file_.now) : part; }

private:
    std::optional<Attempt> prepare(const Snapshot* origin);
    std::optional<Attempt> replay(const std::optional<Snapshot>& origin, bool from_checkpoint);
    const Snapshot* snapshot_at(std::size_t pause);
    bool has_other_draws(const Attempt& attempt, const State& state, const Snapshot* saved);
    bool keeps_loops(const State& state, const Snapshot& saved);
    bool is_other_turn(const Attempt& attempt, const State& state, const Snapshot& saved, Side last_decision);

    Program& program_;
    Names& names_;
    Finder& finder_;
    const SaveFile& file_;
    Snapshot scratch_;
};

}  // namespace ssf::core
