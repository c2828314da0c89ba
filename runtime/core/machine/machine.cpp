#include "runtime/core/machine/machine.h"

#include <algorithm>
#include <limits>

#include "runtime/core/machine/execute.h"
#include "runtime/core/machine/flow.h"
#include "runtime/core/screens/mounts.h"
#include "runtime/value/limits.h"

namespace ssf::core {

void Machine::begin(const Start& start) {
    const abi::Story& story = program.story;
    state = {};
    state.scalars.resize(story.header.scalars);
    state.boxes.resize(story.header.boxes);
    state.visits.resize(story.scenes.count);
    state.has_come.resize(story.scenes.count);
    state.dialogs.resize(story.dialogs.count);
    state.draws.resize(story.draws.count);
    for (Word variable = 0; variable < story.variables.count; ++variable) {
        const abi::Variable& row = story.variables[variable];
        set(state, row, starting_value(program, row));
        if (row.role == abi::Variable::persistent) outside.recall(variable);
    }
    fuel = kMostSteps;
    run_init(story.header.init);
    for (Word scene = 0; scene < story.scenes.count; ++scene) {
        state.scene = scene;
        run_init(story.scenes[scene].init);
    }
    state.scene = kNone;
    if (state.is_over()) return;
    for (const auto& [variable, value] : start.set) {
        set(state, story.variables[variable], value);
        if (story.variables[variable].role == abi::Variable::persistent) outside.remember(variable);
    }
    state.entering = start.scene != kNone ? start.scene : story.header.start_scene;
    scheduler.schedule = {};
    fuel = kMostSteps;
}

void Machine::run_init(Word action) {
    if (action == kNone || state.is_over()) return;
    Task& main = state.schedule.tasks[0];
    main.waits = Task::Wait::time;
    push_frame(*this, main, action);
    finish_act();
}

void Machine::resume() {
    fuel = kMostSteps;
    scheduler.begin_act();
    if (state.entering != kNone) return;
    if (state.pause == Pause::Kind::popup) state.queue.insert(state.queue.begin(), std::exchange(state.popup, {}));
    if (task().frames.empty()) return;
    Frame& frame = task().frames.back();
    frame.next = Frame::Next::same_op;
    frame.op = program.restart_of(state.op);
    state.take_back_draws();
}

void Machine::begin_act() {
    // The machine may be new to this state, and then knows nothing of the last act.
    if (fuel > 0) state.work += kMostSteps - fuel;
    state.work += kDrawSteps;
    fuel = kMostSteps;
    ++state.pause_number;
    state.drawn.clear();
    scheduler.begin_act();
}

void Machine::advance() {
    state.glued = {};
    uncover(program, state);
    begin_act();
    if (state.pause != Pause::Kind::popup) return;
    const Word callback = std::exchange(state.popup, {}).callback;
    if (callback != kNone) push_frame(*this, task(), callback);
}

bool Machine::decide(const Answer& answer) {
    const bool comes_again = answer.kind == Answer::Kind::action ||
                             (answer.kind == Answer::Kind::press && state.pause != Pause::Kind::screen);
    if (!take_answer(*this, answer)) return false;
    if (answer.kind != Answer::Kind::press) uncover(program, state);
    begin_act();
    ++state.decisions;
    // The pause that was interrupted comes again, after the same line.
    if (comes_again) return true;
    state.lead = 0;
    if (answer.kind != Answer::Kind::result) state.glued = {};
    return true;
}

std::optional<std::int64_t> Machine::next_wake() const {
    const auto due = scheduler.next_due(!state.queue.empty());
    return due ? std::optional(due->when.time - scheduler.schedule.now) : std::nullopt;
}

void Machine::run_for(std::int64_t ms) {
    const std::int64_t time = scheduler.schedule.now + ms;
    run_until(time);
    scheduler.schedule.now = time;
}

void Machine::finish_act() { run_until(std::numeric_limits<std::int64_t>::max()); }

void Machine::run_until(std::int64_t time) {
    const Schedule& schedule = scheduler.schedule;
    while (const auto due = scheduler.next_due(!state.queue.empty())) {
        if (due->when.time > time) return;
        charge(std::min<std::size_t>((schedule.agenda.size() + 1) / 2, kCommandSteps));
        try {
            if (const std::optional<Word> callback = scheduler.wake(*due)) {
                enqueue(*this, {kNone, *callback, {}, {}});
                continue;
            }
            run_task(*this);
        } catch (StoryError& error) {
            stop_task(std::move(error));
        }
        if (scheduler.quiet() && schedule.tasks[0].waits == Task::Wait::input) return;
    }
}

void Machine::start_ambient(const Spawn& spawn) { core::start_ambient(*this, spawn); }

void Machine::start_aside(Word action, std::span<const Datum> arguments, Word option) {
    enter_action(*this, scheduler.add_task({}, 0), action, arguments, option);
}

void Machine::stop_task(StoryError error) {
    std::string& cause = error.cause;
    // The writer's statement, not the library's.
    const std::vector<Frame>& frames = task().frames;
    const auto own = std::find_if(frames.rbegin(), frames.rend(), [&](const Frame& one) {
        return one.op != kNone && program.story.actions[one.action].from_library == 0;
    });
    const Word op = error.op != kNone ? error.op : own != frames.rend() ? own->op : state.op;
    if (is_ambient()) {
        scheduler.end_named(std::string(task().name));
        if (viewing == nullptr) fuel = std::max(fuel, kMostAmbientSteps);
        if (observer != nullptr) observer->ambient_failed(op, cause);
        return;
    }
    // So that its calls can be listed.
    scheduler.make_only();
    state.error = std::move(cause);
    pause_at(*this, Pause::Kind::error, op);
}

}  // namespace ssf::core
