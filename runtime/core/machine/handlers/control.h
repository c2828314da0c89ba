#pragma once

// Ops that call, leave, and start or wait for tasks. Like all handlers, they are compiled into execute.cpp.

#include "runtime/core/machine/execute.h"
#include "runtime/core/machine/flow.h"
#include "runtime/value/limits.h"

namespace ssf::core::handlers {

inline void call_action(Context& context, Word action, op::Arguments arguments) {
    Task& task = context.task();
    if (task.frames.size() >= kDeepestCall) {
        throw StoryError{"calls are nested more than " + std::to_string(kDeepestCall) +
                         " deep; does this call itself without end?"};
    }
    context.spend(0);
    push_frame(context, task, action);
    // The caller's slots may just have moved.
    pass_arguments(context, task, Operands(context.program, context.state, task, task.frames.end()[-2]), arguments);
}

inline void run(Context& context, const Operands&, const op::Call& call) {
    call_action(context, call.action.row(), call.arguments);
}

inline void run(Context& context, const Operands&, const op::CallInScene& call) {
    if (call.scene.row() == context.state.scene) call_action(context, call.action.row(), call.arguments);
}

inline void give_result(Context& context, const Operands& callee, const abi::Operand& result, const Operands& caller,
                        const abi::Operand& target) {
    if (abi::is_scalar(result.kind())) {
        caller.scalar_slot(target) = callee.scalar(result);
    } else if (result.place() == abi::Place::local) {
        caller.box_slot(target) = std::move(callee.box_slot(result));
    } else {
        context.charge((caller.box_slot(target) = callee.box(result)).price());
    }
}

inline void run(Context& context, const Operands&, const op::Pass&) { context.outside.passed(); }

inline void run(Context& context, const Operands& operands, const op::Leave& leave) {
    Task& task = context.task();
    const Frame done = task.frames.back();
    task.frames.pop_back();
    if (task.frames.empty()) {
        if (context.scheduler.on_main()) context.state.op = done.op;
    } else if (leave.result.given() && task.frames.back().next == Frame::Next::following_op) {
        const Operands caller(context.program, context.state, task, task.frames.back());
        const Word call = task.frames.back().op;
        const bool is_call = context.program.story.ops[call].kind() == abi::OpKind::call;
        const abi::Operand target =
            is_call ? abi::Operand(context.program.read<op::Call>(call).result) : abi::Operand{};
        if (target.given()) give_result(context, operands, leave.result, caller, target);
    }
    task.scalars.erase(task.scalars.begin() + done.scalars, task.scalars.end());
    task.boxes.erase(task.boxes.begin() + done.boxes, task.boxes.end());
}

inline void run(Context& context, const Operands&, const op::Fail& fail) { context.fail(fail.fault); }

inline void run(Context& context, const Operands&, const op::Ending&) { begin_leaving(context); }

inline void run(Context& context, const Operands&, const op::Jump&) { begin_leaving(context); }

inline void run(Context& context, const Operands&, const op::GoTo& go_to) {
    context.spend(kCommandSteps);
    context.state.going_to = go_to.scene.row();
}

inline bool run(Context&, const Operands&, const op::Restart&) { return true; }

inline bool run(Context& context, const Operands&, const op::Settle&) {
    if (context.scheduler.quiet()) return true;
    context.scheduler.block(Task::Wait::quiet);
    return false;
}

inline void run(Context& context, const Operands&, const op::Fork& fork) {
    context.spend(kCommandSteps);
    Task& parent = context.scheduler.fork();
    push_frame(context, context.task(), fork.action.row());
    pass_arguments(context, context.task(), Operands(context.program, context.state, parent, parent.frames.back()),
                   fork.arguments);
}

inline bool run(Context& context, const Operands&, const op::Join&) {
    if (context.task().forks == 0) return true;
    context.scheduler.block(Task::Wait::own_forks);
    return false;
}

inline bool run(Context& context, const Operands& operands, const op::Wait& wait) {
    if (context.task().withs > 0) return true;
    context.charge(kDrawSteps);
    context.scheduler.block(Task::Wait::time, operands.integer(wait.ms));
    return false;
}

}  // namespace ssf::core::handlers
