// What the main task does when no action is running: scenes, the queue, the prompt and the end.

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"

namespace ssf::core {

void Machine::begin(const Start& start) {
    state_ = {};
    state_.scalars.resize(story_.header.scalars);
    state_.boxes.resize(story_.header.boxes);
    state_.visits.resize(story_.scenes.count);
    state_.has_come.resize(story_.scenes.count);
    state_.dialogs.resize(story_.dialogs.count);
    state_.draws.resize(story_.draws.count);
    for (Word variable = 0; variable < story_.variables.count; ++variable) {
        const abi::Variable& row = story_.variables[variable];
        set(state_, row, starting_value(program_, row));
        if (row.role == abi::Variable::persistent) outside_.recall(variable);
    }
    fuel_ = kMostSteps;
    run_init(story_.header.init);
    for (Word scene = 0; scene < story_.scenes.count; ++scene) {
        state_.scene = scene;
        run_init(story_.scenes[scene].init);
    }
    state_.scene = kNone;
    if (state_.is_over()) return;
    for (const auto& [variable, value] : start.set) {
        set(state_, story_.variables[variable], value);
        if (story_.variables[variable].role == abi::Variable::persistent) outside_.remember(variable);
    }
    state_.entering = start.scene != kNone ? start.scene : story_.header.start_scene;
    resume();
}

void Machine::run_init(Word action) {
    if (action == kNone || state_.is_over()) return;
    schedule_.tasks[0].waits = Task::Wait::time;
    push_frame(schedule_.tasks[0], action);
    finish_act();
}

void Machine::resume() {
    schedule_ = {};
    fuel_ = kMostSteps;
}

bool Machine::find_work() {
    if (state_.entering != kNone) {
        enter_scene(false);
        return true;
    }
    if (state_.scene_changes == 0) {
        // An `init` has ended.
        block(Task::Wait::input);
        return false;
    }
    if (state_.leaving != kNone) return go_on_leaving();
    if (std::exchange(state_.come_is_due, false)) {
        push_frame(task(), story_.scenes[state_.scene].come);
        return true;
    }
    if (!state_.queue.empty()) return take_from_queue();
    if (!quiet()) {
        block(Task::Wait::quiet_or_queue);
        return false;
    }
    if (state_.going_to == kNone) return come_to_rest();
    state_.entering = std::exchange(state_.going_to, kNone);
    swap_scenery(state_.entering);
    enter_scene(true);
    return true;
}

void Machine::enqueue(Queued queued) {
    if (state_.queue.size() >= kMostQueued) {
        throw StoryError{"more than " + std::to_string(kMostQueued) + " pop-ups and callbacks are queued"};
    }
    spend(kDrawSteps + static_cast<std::int64_t>(queued.text.bytes()));
    state_.queue.push_back(std::move(queued));
}

bool Machine::take_from_queue() {
    Queued first = std::move(state_.queue.front());
    state_.queue.erase(state_.queue.begin());
    if (state_.leaving != kNone) first.callback = kNone;
    if (first.op != kNone) {
        state_.popup = std::move(first);
        return pause_at(Pause::Kind::popup, state_.popup.op);
    }
    if (first.callback != kNone) push_frame(task(), first.callback);
    return true;
}

void Machine::begin_leaving(Word op) {
    spend(kCommandSteps);
    Task& main = task();
    main.frames.clear();
    main.scalars.clear();
    main.boxes.clear();
    state_.leaving = state_.op = op;
}

bool Machine::go_on_leaving() {
    if (!state_.queue.empty()) return take_from_queue();
    if (!quiet()) {
        block(Task::Wait::quiet_or_queue);
        return false;
    }
    const Word op = state_.op = state_.leaving;
    state_.going_to = kNone;
    state_.come_is_due = false;
    if (story_.ops[op].kind() == abi::OpKind::ending) return pause_at(Pause::Kind::end, op);
    state_.leaving = kNone;
    const Word scene = program_.row(op, 0);
    const bool to_action = program_.row(op, 1) != kNone;
    if (to_action && (scene == kNone || scene == state_.scene)) {
        push_jump_target(op);
    } else {
        state_.entering = scene;
        state_.entry = to_action ? op : kNone;
    }
    return true;
}

void Machine::push_jump_target(Word op) {
    push_frame(task(), program_.row(op, 1));
    // A jump's arguments are constants, so it needs no frame of its own.
    pass_arguments(task(), Operands(program_, state_, task(), Frame{kNone, op}), 2);
}

void Machine::swap_scenery(Word scene) {
    if (scene == state_.scene) return;
    Scenery left = std::exchange(state_.scenery, {});
    if (const auto kept = state_.left_behind.find(scene); kept != state_.left_behind.end()) {
        state_.scenery = std::move(kept->second);
        state_.left_behind.erase(kept);
    }
    // How text is shown belongs to the story.
    state_.scenery.stage.nvl = std::exchange(left.stage.nvl, false);
    state_.scenery.stage.text_box = std::exchange(left.stage.text_box, true);
    state_.page_start = state_.pause_number;
    if (left == Scenery{}) {
        state_.left_behind.erase(state_.scene);
    } else {
        state_.left_behind[state_.scene] = std::move(left);
    }
}

void Machine::enter_scene(bool by_goto) {
    outside_.before_entering();
    const Word scene = state_.scene = std::exchange(state_.entering, kNone);
    ++state_.visits[scene];
    ++state_.scene_changes;
    state_.entered_at = state_.pause_number;
    // Dear, because a driver prints or loads something for each.
    fuel_ -= 20 * kCommandSteps;
    if (audience != nullptr) audience->entered(by_goto);
    if (state_.entry != kNone) return push_jump_target(std::exchange(state_.entry, kNone));
    const abi::Scene& row = story_.scenes[scene];
    state_.come_is_due = row.come != kNone;
    if (!state_.has_come[scene] && row.first_come != kNone) push_frame(task(), row.first_come);
    state_.has_come[scene] = true;
}

bool Machine::come_to_rest() {
    if (has_enabled_dialog(program_, state_)) return pause_at(Pause::Kind::prompt, state_.op);
    if (story_.endings.count == 0) return pause_at(Pause::Kind::end, state_.op);
    if (state_.op == kNone) {
        // Nothing has run yet, so the scene's first action stands for the place.
        const auto* own = std::find_if(story_.actions.begin(), story_.actions.end(),
                                       [&](const abi::Action& one) { return one.scene == state_.scene; });
        state_.op = own != story_.actions.end() ? own->first_op : 0;
    }
    throw StoryError{"the story ran dry in the scene `" + std::string(program_.str(story_.scenes[state_.scene].name)) +
                     "`: there is nothing left to run, no dialog is enabled, and no `ending` was reached"};
}

}  // namespace ssf::core
