// Ops that change the stage, ambient tasks and dialogs.

#include <algorithm>

#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"

namespace ssf::core {

// `first` is the operand that names the command.
bool Machine::command(const Operands& operands, Word first) {
    Call call{operands.row(first), operands, first + 1};
    const abi::Command& row = story_.commands[call.command];
    if (row.duration != kNone && task().withs == 0)
        call.ms = clamp_ms(call.get<std::int64_t>(row.duration).value_or(0));
    Stage& stage = state_.scenery.stage;
    fuel_ -= kCommandSteps +
             static_cast<std::int64_t>(stage.sprites.size() + stage.loops.size() + state_.music.channels.size());
    Cue cue;
    cue.ms = call.ms;
    if (const Handler handler = program_.handler(call.command); handler != nullptr && !is_ambient()) {
        StageEdit edit{stage, &state_, cue};
        handler(call, edit);
    }
    if (audience != nullptr) audience->commanded(call, cue);
    if (cue.motion.axis != MotionKey::Axis::none && !is_ambient()) {
        std::erase_if(schedule_.motions, [&](const Motion& one) { return one.key == cue.motion; });
        std::erase_if(state_.scenery.spawns, [&](const Spawn& one) { return one.motion == cue.motion; });
    }
    if (first != 0 && cue.arrives) owe_callback(operands, cue);
    if (call.ms == 0) return true;
    block(Task::Wait::time, call.ms);
    task().unrushable = (row.traits & abi::Command::unrushable) != 0;
    return false;
}

void Machine::owe_callback(const Operands& operands, const Cue& cue) {
    spend(0);
    const Word callback = operands.row(0);
    // A chain of ambient callbacks must let time pass.
    const std::int64_t delay = std::max<std::int64_t>(cue.ms, 1);
    if (is_ambient()) return start_ambient({task().name, callback, {}, cue.motion, delay});
    if (operands.integer(1) != 0) return record_spawn({cue.motion.sprite, callback, {}, cue.motion, delay});
    if (schedule_.motions.size() >= kMostQueued) {
        throw StoryError{"more than " + std::to_string(kMostQueued) + " motions owe a callback"};
    }
    schedule_.motions.push_back({cue.motion, callback, schedule_.now + cue.ms, ++schedule_.sleeps});
}

void Machine::spawn(const Operands& operands) {
    Spawn spawn{std::string(operands.chars(0)), operands.row(1), {}, {}, 0};
    for (Word at = 2; at < operands.count(); ++at) {
        spawn.arguments.push_back(operands.datum(at));
        fuel_ -= static_cast<std::int64_t>(spawn.arguments.back().box.bytes());
    }
    record_spawn(std::move(spawn));
}

void Machine::record_spawn(Spawn spawn) {
    std::vector<Spawn>& spawns = state_.scenery.spawns;
    spend(kCommandSteps + static_cast<std::int64_t>(spawns.size() + spawn.name.size()));
    if (audience != nullptr) audience->spawned(spawn);
    // The record cannot tell which have ended, so one that is started at each visit is kept once.
    if (std::find(spawns.begin(), spawns.end(), spawn) != spawns.end()) return;
    if (spawns.size() >= kMostTasks) {
        throw StoryError{"the stage has more than " + std::to_string(kMostTasks) + " ambient tasks"};
    }
    spawns.push_back(std::move(spawn));
}

void Machine::kill(std::string_view name) {
    fuel_ -= kDrawSteps + static_cast<std::int64_t>(state_.scenery.spawns.size());
    std::erase_if(state_.scenery.spawns, [&](const Spawn& one) { return one.name == name; });
    if (audience != nullptr) audience->killed(name);
}

bool Machine::end_with(const Operands& operands) {
    if (--task().withs > 0) return true;
    fuel_ -= kCommandSteps;
    const std::int64_t ms = clamp_ms(operands.integer(0));
    if (audience != nullptr) audience->dissolve_ended(ms, operands.chars(1));
    if (ms > 0) block(Task::Wait::time, ms);
    return ms == 0;
}

void Machine::add_dialog(Word pattern, bool enabled) {
    DialogState& dialog = state_.dialogs[story_.patterns[pattern].dialog];
    if (dialog.pattern == kNone) dialog = {pattern, state_.dialogs_registered++, enabled};
}

}  // namespace ssf::core
