#include "runtime/core/machine/flow.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/execute.h"
#include "runtime/core/screens/mounts.h"
#include "runtime/value/limits.h"
#include "runtime/value/stage_words.h"

namespace ssf::core {
namespace {

// The checker sorts presses by this, but a story image may be wrong about them.
void require_main(const Context& context) {
    if (context.viewing != nullptr) throw StoryError{"a screen cannot pause or leave by itself"};
}

void start_action(Context& context, Word action) { push_frame(context, context.task(), action); }

bool wait_for_tasks(Context& context) {
    context.scheduler.block(Task::Wait::quiet_or_queue);
    return false;
}

bool take_from_queue(Context& context) {
    State& state = context.state;
    Queued first = std::move(state.queue.front());
    state.queue.pop_front();
    if (state.leaving != kNone) first.callback = kNone;
    if (first.op != kNone) {
        state.popup = std::move(first);
        return pause_at(context, Pause::Kind::popup, state.popup.op);
    }
    if (first.callback != kNone) start_action(context, first.callback);
    return true;
}

void start_jump_target(Context& context, Word at) {
    const auto jump = context.program.read<op::Jump>(at);
    start_action(context, jump.action.row());
    // A jump's arguments are constants, so any frame will do to read them.
    pass_arguments(context, context.task(), context.operands(), jump.arguments);
}

bool go_on_leaving(Context& context) {
    State& state = context.state;
    if (!state.queue.empty()) return take_from_queue(context);
    if (!context.scheduler.quiet()) return wait_for_tasks(context);
    const Word at = state.op = state.leaving;
    state.going_to = kNone;
    state.come_is_due = false;
    if (context.program.story.ops[at].kind() == abi::OpKind::ending) return pause_at(context, Pause::Kind::end, at);
    state.leaving = kNone;
    const auto jump = context.program.read<op::Jump>(at);
    if (jump.action.given() && (!jump.scene.given() || jump.scene.row() == state.scene)) {
        start_jump_target(context, at);
    } else {
        state.entering = jump.scene.row();
        state.entry = jump.action.given() ? at : kNone;
    }
    return true;
}

void swap_scenery(State& state, Word scene) {
    if (scene == state.scene) return;
    Scenery left = std::exchange(state.scenery, {});
    if (const auto kept = state.left_behind.find(scene); kept != state.left_behind.end()) {
        state.scenery = std::move(kept->second);
        state.left_behind.erase(kept);
    }
    // How text is shown, and what characters wear, belong to the story.
    state.scenery.stage.looks = std::exchange(left.stage.looks, {});
    for (const Look& look : state.scenery.stage.looks) {
        Sprite* sprite = state.scenery.stage.find(look.character);
        if (sprite != nullptr && is_figure(sprite->image)) sprite->image = look.image;
    }
    state.scenery.stage.nvl = std::exchange(left.stage.nvl, false);
    state.scenery.stage.text_box = std::exchange(left.stage.text_box, true);
    state.page_start = state.pause_number;
    if (left == Scenery{}) {
        state.left_behind.erase(state.scene);
    } else {
        state.left_behind[state.scene] = std::move(left);
    }
}

bool end_aside(Context& context) {
    context.state.entering = context.state.entry = kNone;
    context.state.glued = {};
    return pause_at(context, Pause::Kind::end, context.state.op);
}

bool enter_scene(Context& context, bool by_goto) {
    State& state = context.state;
    if (context.program.one_scene && state.scene_changes > 0 && state.entering != state.scene)
        return end_aside(context);
    forget_views(context.program, state);
    context.outside.before_entering();
    const Word scene = state.scene = std::exchange(state.entering, kNone);
    ++state.visits[scene];
    ++state.scene_changes;
    state.entered_at = state.pause_number;
    // Dear, because a driver prints or loads something for each.
    context.charge(20 * kCommandSteps);
    if (context.observer != nullptr) context.observer->entered(by_goto);
    if (state.entry != kNone) {
        start_jump_target(context, std::exchange(state.entry, kNone));
        return true;
    }
    const abi::Scene& row = context.program.story.scenes[scene];
    state.come_is_due = row.come != kNone;
    if (!state.has_come[scene] && row.first_come != kNone) start_action(context, row.first_come);
    state.has_come[scene] = true;
    return true;
}

bool come_to_rest(Context& context) {
    State& state = context.state;
    const abi::Story& story = context.program.story;
    if (has_enabled_dialog(context.program, state)) return pause_at(context, Pause::Kind::prompt, state.op);
    if (story.endings.count == 0 || context.program.aside) return pause_at(context, Pause::Kind::end, state.op);
    if (state.op == kNone) {
        // Nothing has run yet, so the scene's first action stands for the place.
        const auto* own = std::find_if(story.actions.begin(), story.actions.end(),
                                       [&](const abi::Action& one) { return one.scene == state.scene; });
        state.op = own != story.actions.end() ? own->first_op : 0;
    }
    throw StoryError{"the story ran dry in the scene `" +
                     std::string(context.program.str(story.scenes[state.scene].name)) +
                     "`: there is nothing left to run, no dialog is enabled, and no `ending` was reached"};
}

}  // namespace

bool find_work(Context& context) {
    State& state = context.state;
    if (state.entering != kNone) return enter_scene(context, false);
    if (state.scene_changes == 0) {
        // An `init` has ended.
        context.scheduler.block(Task::Wait::input);
        return false;
    }
    if (state.leaving != kNone) return go_on_leaving(context);
    if (std::exchange(state.come_is_due, false)) {
        start_action(context, context.program.story.scenes[state.scene].come);
        return true;
    }
    if (!state.queue.empty()) return take_from_queue(context);
    if (!context.scheduler.quiet()) return wait_for_tasks(context);
    if (state.going_to == kNone) return come_to_rest(context);
    state.entering = std::exchange(state.going_to, kNone);
    swap_scenery(state, state.entering);
    return enter_scene(context, true);
}

bool pause_at(Context& context, Pause::Kind kind, Word op) {
    State& state = context.state;
    require_main(context);
    if ((kind == Pause::Kind::prompt || kind == Pause::Kind::end) && !state.glued.text.empty())
        throw StoryError{"a line with `glue=on` is still waiting here, and no line follows it"};
    state.pause = kind;
    state.op = op;
    if (kind == Pause::Kind::line || kind == Pause::Kind::popup) state.lead = context.program.story.ops[op].key;
    Task& task = context.task();
    task.waits = Task::Wait::input;
    task.unrushable = false;
    if (context.observer != nullptr) context.observer->paused();
    return false;
}

void enqueue(Context& context, Queued queued) {
    if (context.state.queue.size() >= kMostQueued) {
        throw StoryError{"more than " + std::to_string(kMostQueued) + " pop-ups and callbacks are queued"};
    }
    context.spend(kDrawSteps + queued.text.bytes());
    context.state.queue.push_back(std::move(queued));
}

void begin_leaving(Context& context) {
    require_main(context);
    context.spend(kCommandSteps);
    context.state.leaving = context.state.op = context.frame().op;
    Task& main = context.task();
    main.frames.clear();
    main.scalars.clear();
    main.boxes.clear();
    context.state.opened.clear();
    forget_views(context.program, context.state);
}

}  // namespace ssf::core
