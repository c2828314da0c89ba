#pragma once

// A playthrough at one instant, as plain values: rollback, checkpoints and the explorer copy it.

#include <ssf/abi.h>
#include <ssf/pause.h>
#include <ssf/stage.h>

#include <cstdint>
#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "runtime/abi/ops.h"
#include "runtime/core/machine/datum.h"
#include "runtime/core/machine/spawns.h"
#include "runtime/core/stage/roster.h"

namespace ssf::core {

using abi::kNone;
using abi::Slot;
using abi::Word;

struct Frame {
    enum class Next : std::uint8_t { first_op, following_op, same_op };
    Word action = kNone;
    Word op = kNone;              // The one that ran last.
    Word scalars = 0, boxes = 0;  // Where its slots begin in the task's banks.
    Next next = Next::first_op;
};

struct WakeTime {
    std::int64_t time = 0;
    std::int64_t order = 0;  // Settles a tie: who went to sleep first.

    auto operator<=>(const WakeTime&) const = default;
};

struct Task {
    enum class Wait : std::uint8_t {
        time,
        own_forks,
        quiet,           // Every fork and motion has ended.
        quiet_or_queue,  // The same, or something is queued.
        input,
        vacant,  // It has ended, and its place is for the next.
    };
    std::vector<Frame> frames;
    std::vector<Slot> scalars;
    std::vector<Box> boxes;
    Word parent = kNone;
    Word forks = 0;
    Word withs = 0;  // How many `with` blocks it is inside.
    Wait waits = Wait::time;
    bool unrushable = false;
    WakeTime wake;
    std::string name;  // An ambient task's.
    MotionKey motion;  // The motion that an ambient callback waits for.
};

// A task that waits for a time; or with none, a motion that owes a callback.
struct Sleeper {
    Word task = kNone;
    MotionKey motion{};
    Word callback = kNone;
};

// Virtual time, which starts again with each act. Only a Scheduler changes it.
struct Schedule {
    std::vector<Task> tasks = std::vector<Task>(1);  // The main task is first.
    std::vector<Word> vacant;
    std::map<WakeTime, Sleeper> agenda;  // Never the main task, so that an act with no other needs none of this.
    std::map<MotionKey, WakeTime> motions;
    std::set<std::pair<std::string, Word>> named;  // The ambient tasks and their forks.
    Word unrushable_forks = 0;
    std::int64_t now = 0, sleeps = 0;
};

// A screen that is shown or opened.
struct Mount {
    Word screen = kNone;
    std::vector<Datum> arguments;
    bool pressed = false;  // It was open when the last press began.
    bool operator==(const Mount&) const = default;
};

// What `goto` leaves behind with a scene.
struct Scenery {
    Stage stage;
    Box standing_text;
    Spawns spawns;
    std::vector<Mount> screens{};
    std::map<std::string, Box, std::less<>> words{};  // Of the sprites that are text.
    Roster roster{};

    bool operator==(const Scenery&) const = default;
};

// A pop-up, or with no op a motion's callback.
struct Queued {
    Word op = kNone;
    Word callback = kNone;
    Box text;
    std::string image;
};

struct DialogState {
    Word pattern = kNone;  // kNone until it is registered.
    Word order = 0;
    bool enabled = false;

    bool operator==(const DialogState&) const = default;
};

// How far the journal's record of one persistent variable has been used.
struct Recalls {
    Word used = 0;
    Word decision = 0, reads = 0;  // It was read `reads` times since that decision.

    bool operator==(const Recalls&) const = default;
};

// Words that wait for the next pause that has some, and who says them.
struct Glued {
    Box text, name;
    Word character = kNone;
};

// What a site's count of draws was before the statement at which the story has paused.
struct Drawn {
    Word site = 0;
    std::int64_t before = 0;
};

struct State {
    // What the story's logic can see.
    std::vector<Slot> scalars;
    std::vector<Box> boxes;
    std::vector<Word> visits;
    std::vector<bool> has_come;  // Whose `first_come` is used up.
    std::vector<DialogState> dialogs;
    Word scene = kNone;

    // What is running, and what is still to run.
    Schedule schedule;
    std::list<Queued> queue;
    Word going_to = kNone;  // A queued `goto`.
    bool come_is_due = false;
    Word leaving = kNone;   // The `jump` or `ending` op that waits for pop-ups and forks.
    Word entering = kNone;  // The scene that is about to become current,
    Word entry = kNone;     // and the `jump` op that names an action in it, if any.

    // The pause, once the main task waits for input.
    Pause::Kind pause = Pause::Kind::blank;
    Word op = kNone;  // For the prompt and an end with no `ending`, only the place where the story last was.
    Queued popup;
    std::string error;

    // What is shown.
    Scenery scenery;
    std::map<Word, Scenery> left_behind;
    Music music;
    std::int64_t page_start = 0;
    Glued glued;
    std::vector<Mount> opened;

    // Where the playthrough stands in its journal.
    std::int64_t pause_number = 0;  // Of the pause that this act leads to.
    std::int64_t entered_at = 0;    // The pause number at the last scene change.
    std::int64_t scene_changes = 0;
    std::int64_t earliest = 0;  // The first pause that rollback can reach.
    std::int64_t work = 0;      // Steps spent in earlier acts.
    Word decisions = 0;
    Word lead = 0;  // The key of the last line or pop-up since the last decision.
    Word dialogs_registered = 0;
    std::vector<std::int64_t> draws;  // For each `random` and its like in the source.
    std::vector<Drawn> drawn;
    std::map<Word, Recalls> recalls;

    // For a pause that is about to be worked out again.
    void take_back_draws() {
        for (const Drawn& one : drawn) draws[one.site] = one.before;
        drawn.clear();
    }

    const Task& main() const { return schedule.tasks[0]; }
    bool paused() const { return main().waits == Task::Wait::input; }
    bool can_advance() const { return Pause::wanted_at(pause) == Pause::Wants::advance; }
    bool needs_decision() const { return Pause::wanted_at(pause) == Pause::Wants::decision; }
    bool is_over() const { return Pause::wanted_at(pause) == Pause::Wants::nothing; }
};

// The cause of a story error. The machine adds the place.
struct StoryError {
    std::string cause;
    Word op = kNone;  // If it is not the one that is running.
};

}  // namespace ssf::core
