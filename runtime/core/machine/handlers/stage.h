#pragma once

// Ops that change the stage and its ambient tasks.

#include "runtime/core/machine/staging.h"
#include "runtime/core/maps/walking.h"

namespace ssf::core::handlers {

inline bool run(Context& context, const Operands& operands, const op::Command& command) {
    return run_command(context, operands, command, nullptr);
}

inline bool run(Context& context, const Operands& operands, const op::Motion& motion) {
    return run_command(context, operands, motion.run, &motion);
}

inline void run(Context& context, const Operands& operands, const op::Spawn& spawn) {
    spawn_task(context, operands, spawn);
}

inline void run(Context& context, const Operands& operands, const op::Kill& kill) {
    kill_tasks(context, operands.chars(kill.name));
}

inline void run(Context& context, const Operands& operands, const op::Reach& reach) {
    const std::optional<Footing> now = footing(context.program, context.state.scenery.stage);
    const auto members = now ? now->terrain->grid().named(operands.chars(reach.object)) : std::span<const Word>();
    const auto first = std::ranges::find_if(members, [&](Word one) { return now->terrain->reaches(now->cell, one); });
    operands.scalar_slot(reach.result).i = first != members.end() ? 1 : 0;
    context.charge(kCommandSteps + static_cast<std::size_t>(first - members.begin()) * kOpSteps);
}

inline void run(Context& context, const Operands&, const op::WithBegin&) {
    if (context.task().withs++ == 0 && context.observer != nullptr) context.observer->dissolve_began();
}

inline bool run(Context& context, const Operands& operands, const op::WithEnd& end) {
    if (--context.task().withs > 0) return true;
    context.charge(kCommandSteps);
    const std::int64_t ms = clamp_ms(operands.integer(end.ms));
    if (context.observer != nullptr)
        context.observer->dissolve_ended({ms, operands.chars(end.mask), operands.chars(end.by)});
    if (ms > 0) context.scheduler.block(Task::Wait::time, ms);
    return ms == 0;
}

}  // namespace ssf::core::handlers
