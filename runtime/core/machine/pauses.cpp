// Coming to a pause, and going on from it.

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"

namespace ssf::core {

bool Machine::pause_at(Pause::Kind kind, Word op) {
    state_.pause = kind;
    state_.op = op;
    if (kind == Pause::Kind::line || kind == Pause::Kind::popup) state_.lead = story_.ops[op].key;
    task().waits = Task::Wait::input;
    task().unrushable = false;
    if (audience != nullptr) audience->paused();
    return false;
}

void Machine::show_face(const Operands& operands) {
    if (!operands.given(3)) return;
    const std::string_view name = program_.str(story_.characters[operands.row(0)].name);
    Sprite* sprite = state_.scenery.stage.find(name);
    if (sprite == nullptr) return;
    sprite->image = operands.chars(3);
    if (audience != nullptr) audience->reskinned(name, sprite->image);
}

bool Machine::offer(const Operands& operands, Word op) {
    for (Word at = Program::kFirstOption; at < operands.count(); at += 2) {
        if (operands.integer(at) == 0) continue;
        show_face(operands);
        return pause_at(Pause::Kind::choice, op);
    }
    operands.scalar_slot(Program::kPicked).i = abi::kNoOption;
    return true;
}

void Machine::begin_act() {
    // The machine may be new to this state, and then knows nothing of the last act.
    if (fuel_ > 0) state_.work += kMostSteps - fuel_;
    state_.work += kDrawSteps;
    fuel_ = kMostSteps;
    ++state_.pause_number;
    schedule_.now = schedule_.sleeps = schedule_.last_id = 0;
    current_ = 0;
    Task& main = task();
    main.waits = Task::Wait::time;
    main.wake = main.order = 0;
}

void Machine::advance() {
    begin_act();
    if (state_.pause != Pause::Kind::popup) return;
    const Word callback = std::exchange(state_.popup, {}).callback;
    if (callback != kNone) push_frame(task(), callback);
}

bool Machine::decide(const Answer& answer) {
    current_ = 0;
    const bool fits = answer.kind == Answer::Kind::action   ? interject(answer.index)
                      : answer.kind == Answer::Kind::result ? take_result(answer)
                      : answer.kind == Answer::Kind::typed  ? take_line(answer)
                                                            : pick(answer);
    if (!fits) return false;
    begin_act();
    ++state_.decisions;
    // The pause that was interrupted comes again, after the same line.
    if (answer.kind != Answer::Kind::action) state_.lead = 0;
    return true;
}

bool Machine::pick(const Answer& answer) {
    if (state_.pause != Pause::Kind::choice) return false;
    const Operands operands(program_, state_, task(), task().frames.back());
    if (answer.kind == Answer::Kind::timeout) {
        if (!operands.given(Program::kTimeout)) return false;
        operands.scalar_slot(Program::kPicked).i = abi::kTimedOut;
        return true;
    }
    const abi::Choice& choice = program_.choice_at(state_.op);
    if (answer.index >= choice.option_count || operands.integer(Program::kFirstOption + 2 * answer.index) == 0) {
        return false;
    }
    operands.scalar_slot(Program::kPicked).i = answer.index;
    const Word mark = story_.options[choice.first_option + answer.index].mark;
    if (mark != kNone) state_.scalars[mark].i = 1;
    return true;
}

bool Machine::take_line(const Answer& answer) {
    Task& main = task();
    if (state_.pause == Pause::Kind::ask) {
        Operands(program_, state_, main, main.frames.back()).box_slot(0).assign(answer.text);
        return true;
    }
    if (state_.pause != Pause::Kind::prompt) return false;
    if (answer.index != kNone && !is_enabled(program_, state_, answer.index)) return false;
    const Word action =
        answer.index != kNone ? story_.patterns[answer.index].action : unmatched_action(program_, state_);
    // A patch may have removed `unmatched`; the line then does nothing.
    if (action == kNone) return true;
    push_frame(main, action);
    const abi::Action& row = story_.actions[action];
    for (Word at = 0; at < row.parameter_count; ++at) {
        const abi::Parameter& parameter = story_.parameters[row.first_parameter + at];
        if (answer.index == kNone) main.boxes[parameter.slot].assign(answer.text);
        for (const match::Capture& capture : answer.captures) {
            if (capture.name == program_.str(parameter.name)) main.boxes[parameter.slot].assign(capture.text);
        }
    }
    return true;
}

bool Machine::take_result(const Answer& answer) {
    if (state_.pause != Pause::Kind::external) return false;
    const Operands operands(program_, state_, task(), task().frames.back());
    auto result = parse(program_, story_.commands[operands.row(1)].result, answer.text);
    if (result) operands.put(0, std::move(*result));
    return result.has_value();
}

bool Machine::interject(Word action) {
    if (state_.pause == Pause::Kind::error || action >= story_.actions.count) return false;
    const abi::Action& row = story_.actions[action];
    if (row.parameter_count != 0 || row.broken != 0) return false;
    Task& main = task();
    if (state_.pause == Pause::Kind::popup) state_.queue.insert(state_.queue.begin(), std::exchange(state_.popup, {}));
    if (!main.frames.empty()) {
        Frame& interrupted = main.frames.back();
        interrupted.next = Frame::Next::same_op;
        // The action may change which options apply.
        if (state_.pause == Pause::Kind::choice) interrupted.op = program_.choice_at(state_.op).restart;
    }
    push_frame(main, action);
    return true;
}

}  // namespace ssf::core
