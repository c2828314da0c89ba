#pragma once

// One task's frames and ops.

#include "runtime/core/machine/context.h"

namespace ssf::core {

// Runs the current task until it blocks or ends. Throws StoryError.
void run_task(Context& context);

inline void push_frame(Context& context, Task& onto, Word action) {
    const abi::Action& row = context.program.story.actions[action];
    const auto scalars = static_cast<Word>(onto.scalars.size());
    const auto boxes = static_cast<Word>(onto.boxes.size());
    onto.frames.push_back({action, kNone, scalars, boxes});
    for (Word slot = 0; slot < row.scalars; ++slot) onto.scalars.push_back({});
    if (row.boxes != 0) onto.boxes.resize(boxes + row.boxes);
    context.charge(kOpSteps + row.scalars / 4 + row.boxes);
}

// Into the top frame of `to`.
inline void pass_arguments(Context& context, Task& to, const Operands& from, op::Arguments arguments) {
    const abi::Story& story = context.program.story;
    const Frame& frame = to.frames.back();
    const abi::Parameter* parameter = story.parameters.rows + story.actions[frame.action].first_parameter;
    for (const abi::Operand& argument : arguments) {
        const Word slot = parameter++->slot;
        if (abi::is_scalar(argument.kind())) {
            to.scalars[frame.scalars + slot] = from.scalar(argument);
        } else {
            // At the price of a copy, which bounds the memory that a deep recursion can hold.
            context.charge((to.boxes[frame.boxes + slot] = from.box(argument)).price());
        }
    }
}

// A new frame with those arguments. With an option, the action holds presses, and goes on with that one picked.
void enter_action(Context& context, Task& onto, Word action, std::span<const Datum> arguments, Word option = kNone);

// Starts an ambient task on the context's own schedule, unless that is full.
void start_ambient(Context& context, const Spawn& spawn);

}  // namespace ssf::core
