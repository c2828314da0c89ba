// One task's ops and calls.

#include "runtime/core/machine/machine.h"

#include "runtime/value/limits.h"

namespace ssf::core {

using abi::OpKind;

void Machine::run_task() {
    for (bool goes_on = true; goes_on;) {
        Task& now = task();
        if (!now.frames.empty()) {
            Frame& frame = now.frames.back();
            goes_on = execute(fetch(frame), frame);
        } else if (current_ == 0) {
            goes_on = find_work();
        } else {
            return end_fork();
        }
    }
}

inline const abi::Op& Machine::fetch(Frame& frame) {
    if (frame.next == Frame::Next::following_op && !story_.ops[frame.op].last()) {
        ++frame.op;
    } else if (frame.next != Frame::Next::same_op) {
        const abi::Action& action = story_.actions[frame.action];
        const Word resume = frame.next == Frame::Next::first_op ? 0 : frame.op + 1 - action.first_op;
        frame.op = action.first_op;
        if (resume != 0 || action.starts_in_code != 0) {
            frame.op += program_.code(frame.action)(task().scalars.data() + frame.scalars, state_.scalars.data(),
                                                    &fuel_, resume);
        }
    }
    frame.next = Frame::Next::following_op;
    if (coverage != nullptr && !(*coverage)[frame.op]) {
        (*coverage)[frame.op] = true;
        if (newly_covered != nullptr) newly_covered->push_back(frame.op);
    }
    return story_.ops[frame.op];
}

inline bool Machine::execute(const abi::Op& op, const Frame& frame) {
    if (op.kind() == OpKind::line) return pause_at(Pause::Kind::line, frame.op);
    if (op.kind() == OpKind::fail) throw_fault(static_cast<abi::Fault>(op.data));
    // Running out is noticed at a loop, a call or a scene change, one of which is where the writer must look.
    fuel_ -= kOpSteps;
    const Operands operands(program_, state_, task(), frame);
    switch (op.kind()) {
        case OpKind::say:
            show_face(operands);
            return pause_at(Pause::Kind::line, frame.op);
        case OpKind::pause:
            return pause_at(Pause::Kind::blank, frame.op);
        case OpKind::choice:
            return offer(operands, frame.op);
        case OpKind::ask:
            return pause_at(Pause::Kind::ask, frame.op);
        case OpKind::external:
            return pause_at(Pause::Kind::external, frame.op);
        case OpKind::popup:
            enqueue({frame.op, operands.row(2), operands.held(0), std::string(operands.chars(1))});
            return true;
        case OpKind::call:
            call(frame, operands.row(1));
            return true;
        case OpKind::call_in_scene:
            if (operands.row(0) == state_.scene) call(frame, operands.row(1));
            return true;
        case OpKind::leave:
            leave(operands);
            return true;
        case OpKind::ending:
        case OpKind::jump:
            begin_leaving(frame.op);
            return true;
        case OpKind::go_to:
            spend(kCommandSteps);
            state_.going_to = operands.row(0);
            return true;
        case OpKind::settle:
            if (quiet()) return true;
            block(Task::Wait::quiet);
            return false;
        case OpKind::fork:
            fork(frame);
            return true;
        case OpKind::join:
            if (task().forks == 0) return true;
            block(Task::Wait::own_forks);
            return false;
        case OpKind::wait:
            if (task().withs > 0) return true;
            fuel_ -= kDrawSteps;
            block(Task::Wait::time, operands.integer(0));
            return false;
        case OpKind::spawn:
            spawn(operands);
            return true;
        case OpKind::kill:
            kill(operands.chars(0));
            return true;
        case OpKind::with_begin:
            if (task().withs++ == 0 && audience != nullptr) audience->dissolve_began();
            return true;
        case OpKind::with_end:
            return end_with(operands);
        case OpKind::command:
            return command(operands, 0);
        case OpKind::motion:
            return command(operands, 2);
        case OpKind::add_dialog:
            add_dialog(operands.row(0), operands.integer(1) != 0);
            return true;
        case OpKind::switch_dialog:
            if (DialogState& dialog = state_.dialogs[operands.row(0)]; dialog.pattern != kNone) {
                dialog.enabled = operands.integer(1) != 0;
            }
            return true;
        default:
            compute(op.kind(), operands);
            return true;
    }
}

void Machine::push_frame(Task& onto, Word action) {
    const abi::Action& row = story_.actions[action];
    const auto scalars = static_cast<Word>(onto.scalars.size());
    const auto boxes = static_cast<Word>(onto.boxes.size());
    onto.frames.push_back({action, kNone, scalars, boxes});
    for (Word slot = 0; slot < row.scalars; ++slot) onto.scalars.push_back({});
    if (row.boxes != 0) onto.boxes.resize(boxes + row.boxes);
    fuel_ -= kOpSteps + row.scalars / 4 + row.boxes;
}

void Machine::pass_arguments(Task& to, const Operands& from, Word first) {
    const Frame& frame = to.frames.back();
    const abi::Parameter* parameter = story_.parameters.rows + story_.actions[frame.action].first_parameter;
    for (Word at = first; at < from.count(); ++at, ++parameter) {
        if (from.is_scalar(at)) {
            to.scalars[frame.scalars + parameter->slot] = from.scalar(at);
        } else {
            Box& slot = to.boxes[frame.boxes + parameter->slot];
            slot = from.held(at);
            // At full price, which also bounds the memory that a deep recursion can hold.
            fuel_ -= static_cast<std::int64_t>(slot.bytes());
        }
    }
}

// The frame comes as a copy, because the stack may move.
inline void Machine::call(Frame frame, Word action) {
    Task& now = task();
    if (now.frames.size() >= kDeepestCall) {
        throw StoryError{"calls are nested more than " + std::to_string(kDeepestCall) +
                         " deep; does this call itself without end?"};
    }
    spend(0);
    push_frame(now, action);
    pass_arguments(now, Operands(program_, state_, now, frame), 2);
}

inline void Machine::leave(const Operands& operands) {
    Task& now = task();
    const Frame done = now.frames.back();
    now.frames.pop_back();
    if (now.frames.empty()) {
        if (current_ == 0) state_.op = done.op;
    } else if (operands.given(0) && now.frames.back().next == Frame::Next::following_op) {
        const Operands caller(program_, state_, now, now.frames.back());
        if (operands.is_scalar(0)) {
            caller.scalar_slot(0) = operands.scalar(0);
        } else if (operands[0].place() == abi::Place::local) {
            caller.box_slot(0) = std::move(operands.box_slot(0));
        } else {
            caller.box_slot(0) = operands.held(0);
            fuel_ -= static_cast<std::int64_t>(caller.box_slot(0).bytes());
        }
    }
    now.scalars.erase(now.scalars.begin() + done.scalars, now.scalars.end());
    now.boxes.erase(now.boxes.begin() + done.boxes, now.boxes.end());
}

void Machine::throw_fault(abi::Fault fault) const {
    if (fault == abi::Fault::overflow) throw StoryError{"the number is too large (overflow)"};
    if (fault == abi::Fault::division_by_zero) throw StoryError{"division by zero"};
    if (is_ambient()) throw StoryError{"an ambient task goes on without waiting; is this an endless loop?"};
    throw StoryError{"the story ran more than " + std::to_string(kMostSteps) +
                     " steps without a pause; is this an endless loop?"};
}

}  // namespace ssf::core
