#pragma once

// Runs a story on a State. What it does depends on nothing but that state, the answers given and Outside.

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/core/machine/answers.h"
#include "runtime/core/machine/context.h"

namespace ssf::core {

struct Start {
    Word scene = kNone;  // kNone for the story's own.
    std::vector<std::pair<Word, Datum>> set;
};

class Machine : private Context {
public:
    Machine(Program& story, State& played, Outside& source) : Machine(story, played, source, played.schedule) {}
    // With a schedule of its own, it runs ambient tasks, which only read the state.
    Machine(Program& story, State& played, Outside& source, Schedule& tasks)
        : Context{story, played, source, Scheduler(tasks)} {}

    using Context::coverage;
    using Context::newly_covered;
    using Context::observer;
    using Context::viewing;

    // Makes the state a new playthrough's, and runs every `init`. The first act is then ready to run.
    void begin(const Start& start);
    // The same for a state read from a snapshot. One at a pause goes back to where that statement starts, so that its
    // words and options are this story's.
    void resume();

    // These take a pause whose act is over, and make the next act ready to run.
    void advance();
    // False, with nothing changed, if the answer does not fit the pause.
    bool decide(const Answer& answer);
    // Goes straight on over up to `most` plain lines, and stops at one for which `stop(op)` holds.
    // False if the next pause is not such a line. Nothing is told to the observer.
    template <class Stop>
    bool skip_lines(std::int64_t most, const Stop& stop);

    // Lets that much virtual time pass.
    void run_for(std::int64_t ms);
    void finish_act();
    bool acting() const { return !state.paused() || !scheduler.quiet(); }
    bool unrushable() const { return scheduler.unrushable(); }
    // How long until a task runs or a motion arrives.
    std::optional<std::int64_t> next_wake() const;

    void end_ambient(std::string_view name) { scheduler.end_named(name); }
    void start_ambient(const Spawn& spawn);
    // The same for a screen's action. With an option, it is one that holds presses.
    void start_aside(Word action, std::span<const Datum> arguments, Word option);
    void refuel(std::int64_t steps) { fuel = steps; }
    std::int64_t fuel_left() const { return fuel; }
    const Task& running() const { return task(); }

private:
    void run_init(Word action);
    void begin_act();
    void run_until(std::int64_t time);
    void stop_task(StoryError error);
};

template <class Stop>
bool Machine::skip_lines(std::int64_t most, const Stop& stop) {
    if (state.pause != Pause::Kind::line || !state.glued.text.empty() || !state.drawn.empty()) return false;
    if (!state.opened.empty()) return false;  // advance() closes them.
    const abi::Op* ops = program.story.ops.rows;
    Word op = state.op;
    while (op - state.op < most && !ops[op].last() && ops[op + 1].kind() == abi::OpKind::line) {
        if (stop(++op)) break;
    }
    const Word skipped = op - state.op;
    state.pause_number += skipped;
    state.work += skipped;
    state.lead = ops[op].key;
    state.op = state.schedule.tasks[0].frames.back().op = op;
    return skipped > 0;
}

}  // namespace ssf::core
