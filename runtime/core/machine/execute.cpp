#include "runtime/core/machine/execute.h"

#include <type_traits>

#include "runtime/core/machine/flow.h"
#include "runtime/core/machine/handlers/collections.h"
#include "runtime/core/machine/handlers/control.h"
#include "runtime/core/machine/handlers/draws.h"
#include "runtime/core/machine/handlers/pauses.h"
#include "runtime/core/machine/handlers/screens.h"
#include "runtime/core/machine/handlers/stage.h"
#include "runtime/core/machine/handlers/values.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

inline void cover(Context& context, Word op) {
    if (context.coverage == nullptr || (*context.coverage)[op]) return;
    (*context.coverage)[op] = true;
    if (context.newly_covered != nullptr) context.newly_covered->push_back(op);
}

const abi::Op& fetch(Context& context, Task& task, Frame& frame) {
    const abi::Story& story = context.program.story;
    if (frame.next == Frame::Next::following_op && !story.ops[frame.op].last()) {
        ++frame.op;
    } else if (frame.next != Frame::Next::same_op) {
        const abi::Action& action = story.actions[frame.action];
        const Word resume = frame.next == Frame::Next::first_op ? 0 : frame.op + 1 - action.first_op;
        frame.op = action.first_op;
        if (resume != 0 || action.starts_in_code != 0) {
            frame.op += story.run_logic(frame.action, task.scalars.data() + frame.scalars, context.state.scalars.data(),
                                        &context.fuel, resume);
        }
    }
    frame.next = Frame::Next::following_op;
    cover(context, frame.op);
    return story.ops[frame.op];
}

// A handler is an overload of run(). One that may block its task returns whether the task goes on.
bool execute(Context& context, Task& task, Frame& frame) {
    const abi::Op& next = fetch(context, task, frame);
    return op::visit(next, context.program.story.operands.rows, [&]<class Op>(const Op& declared) {
        if constexpr (!op::IsPacked<Op>) context.charge(kOpSteps);
        const Operands operands(context.program, context.state, task, frame);
        if constexpr (std::is_void_v<decltype(handlers::run(context, operands, declared))>) {
            handlers::run(context, operands, declared);
            return true;
        } else {
            return handlers::run(context, operands, declared);
        }
    });
}

}  // namespace

void run_task(Context& context) {
    for (bool goes_on = true; goes_on;) {
        Task& task = context.task();
        if (!task.frames.empty()) {
            goes_on = execute(context, task, task.frames.back());
        } else if (context.scheduler.on_main()) {
            goes_on = find_work(context);
        } else {
            return context.scheduler.end_fork();
        }
    }
}

void start_ambient(Context& context, const Spawn& spawn) {
    if (context.scheduler.task_count() >= kMostTasks) return;
    Task& added = context.scheduler.add_task(spawn.name, spawn.delay_ms);
    added.motion = spawn.motion;
    enter_action(context, added, spawn.action, spawn.arguments);
}

void enter_action(Context& context, Task& onto, Word action, std::span<const Datum> arguments, Word option) {
    push_frame(context, onto, action);
    Frame& frame = onto.frames.back();
    const abi::Story& story = context.program.story;
    const abi::Parameter* parameter = story.parameters.rows + story.actions[action].first_parameter;
    for (const Datum& argument : arguments) {
        if (abi::is_scalar(parameter->type)) {
            onto.scalars[frame.scalars + parameter->slot] = argument.scalar;
        } else {
            onto.boxes[frame.boxes + parameter->slot] = argument.box;
        }
        ++parameter;
    }
    if (option == kNone) return;
    frame.op = story.actions[action].first_op;
    frame.next = Frame::Next::following_op;
    cover(context, frame.op);
    const auto choice = context.program.read<op::Choice>(frame.op);
    Operands(context.program, context.state, onto, frame).scalar_slot(choice.picked).i = option;
}

void Context::fail(abi::Fault fault) const {
    switch (fault) {
        case abi::Fault::overflow:
            throw StoryError{"the number is too large (overflow)"};
        case abi::Fault::division_by_zero:
            throw StoryError{"division by zero"};
        case abi::Fault::endless_loop:
            break;
    }
    if (viewing != nullptr) throw StoryError{"this screen takes too long to work out; is this an endless loop?"};
    if (is_ambient()) throw StoryError{"an ambient task goes on without waiting; is this an endless loop?"};
    throw StoryError{"the story ran more than " + std::to_string(kMostSteps) +
                     " steps without a pause; is this an endless loop?"};
}

}  // namespace ssf::core
