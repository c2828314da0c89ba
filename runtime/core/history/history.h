#pragma once

// A playthrough's past, which is worked out again when it is wanted.

#include <ssf/game.h>

#include <functional>
#include <optional>
#include <vector>

#include "runtime/core/history/journal.h"

namespace ssf::core {

// The journal, and some states along it so that a replay need not begin at the start.
class History {
public:
    Journal journal;

    // Offers a pause whose act is over. It is kept if replaying to it has become dear.
    void note(const State& state) {
        if (state.work >= next_work_) keep(state);
    }
    // The latest state kept at or before that pause.
    const State* nearest(std::int64_t pause) const;
    // Forgets what came after that state.
    void cut(const State& state);

private:
    static constexpr std::int64_t kLeastWork = 100'000;
    void keep(const State& state);

    std::vector<State> kept_;
    std::int64_t next_work_ = kLeastWork;
};

// Plays a journal with no presentation, and always stands at a pause whose act is over.
class Replay {
public:
    Replay(Program& program, History& history);

    State state;
    Feed feed;
    Machine machine;

    // Goes to the first pause.
    void start();
    // False if the journal does not lead there.
    bool seek(std::int64_t pause);
    // Goes on by one pause, or over several plain lines as far as `limit` or one that is watched.
    bool step(std::int64_t limit, const std::vector<bool>* watched = nullptr);

private:
    Program& program_;
    History& history_;
};

// A pause as one of a playthrough's.
struct Passed {
    Position position;
    Word lead = 0;
    Word decisions = 0;                 // How many came before it.
    std::int64_t occurrence = 0;        // Passes of that position since the last decision, with this one.
    std::int64_t since_checkpoint = 0;  // Those of them after the last scene change.
};

// In these, `now` is the latest state of the history.
std::vector<Passed> last_pauses(Program& program, History& history, const State& now, std::int64_t most,
                                const std::function<void(const State&)>& visit = {});
std::optional<State> last_checkpoint(Program& program, History& history, const State& now);
// The pauses before `now`.
std::vector<Pause> earlier_pauses(Program& program, History& history, const State& now, std::int64_t most);
std::vector<Input> list_inputs(Program& program, History& history, const State& now);

}  // namespace ssf::core
