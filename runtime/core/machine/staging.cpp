#include "runtime/core/machine/staging.h"

#include <algorithm>

#include "runtime/core/machine/execute.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

constexpr std::size_t kMostSearchSteps = 200;  // For finding one among many.

void record_spawn(Context& context, Spawn spawn) {
    Spawns& spawns = context.state.scenery.spawns;
    context.spend(kCommandSteps + std::min(spawns.size(), kMostSearchSteps) + spawn.name.size());
    if (context.observer != nullptr) context.observer->spawned(spawn);
    // The record cannot tell which have ended, so one that is started at each visit is kept once.
    if (spawns.contains(spawn)) return;
    if (spawns.size() >= kMostTasks) {
        throw StoryError{"the stage has more than " + std::to_string(kMostTasks) + " ambient tasks"};
    }
    spawns.add(std::move(spawn));
}

void owe_callback(Context& context, const op::Motion& motion, const Cue& cue) {
    context.spend(0);
    const Word callback = motion.callback.row();
    // A chain of ambient callbacks must let time pass.
    const std::int64_t delay = std::max<std::int64_t>(cue.ms, 1);
    if (context.is_ambient()) return start_ambient(context, {context.task().name, callback, {}, cue.motion, delay});
    if (motion.ambient.bits() != 0) return record_spawn(context, {cue.motion.sprite, callback, {}, cue.motion, delay});
    context.scheduler.add_motion(cue.motion, callback, cue.ms);
}

}  // namespace

bool run_command(Context& context, const Operands& operands, const op::Command& command, const op::Motion* motion) {
    State& state = context.state;
    Call call{command.command.row(), operands, command.arguments.operands};
    const abi::Command& row = context.program.story.commands[call.command];
    if (row.duration != kNone && context.task().withs == 0)
        call.ms = clamp_ms(call.get<std::int64_t>(row.duration).value_or(0));
    Stage& stage = state.scenery.stage;
    context.charge(kCommandSteps + std::min<std::size_t>(stage.sprites.size(), kMostSearchSteps) + stage.loops.size() +
                   state.music.channels.size());
    Cue cue;
    cue.ms = call.ms;
    if (const Handler handler = context.program.handler(call.command); handler != nullptr && !context.is_ambient()) {
        StageEdit edit{context.program, stage, &state, cue, {stage, state.scenery.roster}};
        handler(call, edit);
        state.scenery.roster.tidy(stage);
        context.charge(cue.steps);
        if (cue.own_ms && context.task().withs == 0) cue.ms = call.ms = *cue.own_ms;
    }
    if (context.observer != nullptr) context.observer->commanded(call, cue);
    if (cue.motion.axis != MotionKey::Axis::none && !context.is_ambient()) {
        context.scheduler.drop_motion(cue.motion);
        state.scenery.spawns.remove_waiting_for(cue.motion);
    }
    if (motion != nullptr && cue.arrives) owe_callback(context, *motion, cue);
    if (call.ms == 0) return true;
    context.scheduler.block(Task::Wait::time, call.ms, cue.unrushable || (row.traits & abi::Command::unrushable) != 0);
    return false;
}

void spawn_task(Context& context, const Operands& operands, const op::Spawn& spawn) {
    Spawn task{std::string(operands.chars(spawn.name)), spawn.action.row(), {}, {}, 0};
    for (const abi::Operand& argument : spawn.arguments) {
        context.charge(task.arguments.emplace_back(operands.datum(argument)).box.bytes());
    }
    record_spawn(context, std::move(task));
}

void kill_tasks(Context& context, std::string_view name) {
    Spawns& spawns = context.state.scenery.spawns;
    context.charge(kDrawSteps + std::min(spawns.size(), kMostSearchSteps));
    spawns.remove_named(std::string(name));
    if (context.observer != nullptr) context.observer->killed(name);
}

}  // namespace ssf::core
