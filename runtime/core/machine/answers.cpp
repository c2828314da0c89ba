#include "runtime/core/machine/answers.h"

#include <utility>

#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/execute.h"
#include "runtime/core/machine/items.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/screens/presses.h"

namespace ssf::core {
namespace {

bool pick_option(Context& context, const Answer& answer) {
    if (context.state.pause != Pause::Kind::choice) return false;
    const abi::Story& story = context.program.story;
    const Operands operands = context.operands();
    const auto choice = context.program.read<op::Choice>(context.state.op);
    if (answer.kind == Answer::Kind::timeout) {
        if (choice.timeout.given()) operands.scalar_slot(choice.picked).i = abi::kTimedOut;
        return choice.timeout.given();
    }
    const std::vector<Offer> offers = enabled_offers(context.program, context.state);
    const std::optional<std::size_t> found = find_offer(context.program, context.state, offers, answer);
    if (!found) return false;
    const abi::Option& option = story.options[story.choices[choice.choice.row()].first_option + answer.index];
    if (option.object != 0) {
        const auto met =
            meet(context.program, context.state, option, answer.spot ? std::string_view(answer.spot->member) : "");
        if (!met) return false;
        if (choice.met.given()) operands.box_slot(choice.met).assign(*met);
    }
    if (choice.taken.given() && choice.offers.given())
        operands.put(choice.taken, Datum(items::at(operands.composite(choice.offers), offers[*found].place)));
    operands.scalar_slot(choice.picked).i = answer.index;
    if (option.mark != kNone) context.state.scalars[option.mark].i = 1;
    return true;
}

bool take_typed_line(Context& context, const Answer& answer) {
    const Program& program = context.program;
    const State& state = context.state;
    if (state.pause == Pause::Kind::ask) {
        context.operands().box_slot(program.read<op::Ask>(state.op).answer).assign(answer.text);
        return true;
    }
    if (state.pause != Pause::Kind::prompt) return false;
    if (answer.index != kNone && !is_enabled(program, state, answer.index)) return false;
    const Word action =
        answer.index != kNone ? program.story.patterns[answer.index].action : unmatched_action(program, state);
    // A patch may have removed `unmatched`; the line then does nothing.
    if (action == kNone) return true;
    Task& main = context.task();
    push_frame(context, main, action);
    const abi::Action& row = program.story.actions[action];
    for (Word at = 0; at < row.parameter_count; ++at) {
        const abi::Parameter& parameter = program.story.parameters[row.first_parameter + at];
        if (answer.index == kNone) main.boxes[parameter.slot].assign(answer.text);
        for (const match::Capture& capture : answer.captures) {
            if (capture.name == program.str(parameter.name)) main.boxes[parameter.slot].assign(capture.text);
        }
    }
    return true;
}

bool take_result(Context& context, const Answer& answer) {
    if (context.state.pause != Pause::Kind::external) return false;
    const auto external = context.program.read<op::External>(context.state.op);
    auto result = parse(context.program, external.result.type(), answer.text);
    if (result) context.operands().put(external.result, std::move(*result));
    return result.has_value();
}

bool interject(Context& context, Word action) {
    State& state = context.state;
    if (state.pause == Pause::Kind::error || action >= context.program.story.actions.count) return false;
    const abi::Action& row = context.program.story.actions[action];
    if (row.parameter_count != 0 || row.broken != 0) return false;
    interrupt(context);
    push_frame(context, context.task(), action);
    return true;
}

bool take_by_kind(Context& context, const Answer& answer) {
    switch (answer.kind) {
        case Answer::Kind::option:
        case Answer::Kind::timeout:
            return pick_option(context, answer);
        case Answer::Kind::typed:
            return take_typed_line(context, answer);
        case Answer::Kind::result:
            return take_result(context, answer);
        case Answer::Kind::action:
            return interject(context, answer.index);
        case Answer::Kind::press:
            return take_press(context, answer);
    }
    return false;
}

}  // namespace

void interrupt(Context& context) {
    State& state = context.state;
    if (state.pause == Pause::Kind::popup) state.queue.insert(state.queue.begin(), std::exchange(state.popup, {}));
    if (context.task().frames.empty()) return;
    Frame& interrupted = context.task().frames.back();
    interrupted.next = Frame::Next::same_op;
    // What runs meanwhile may change which options apply.
    if (state.pause != Pause::Kind::choice) return;
    interrupted.op = context.program.restart_of(state.op);
    state.take_back_draws();
}

bool take_answer(Context& context, const Answer& answer) {
    context.scheduler.switch_to_main();
    State& state = context.state;
    if (!answer.spot || !answer.spot->cell || !can_walk(context.program, state)) return take_by_kind(context, answer);
    Maps& maps = state.scenery.stage.maps;
    const std::optional<Cell> before = maps.find(maps.current)->player;
    walk_to(context.program, state, *answer.spot->cell);
    if (take_by_kind(context, answer)) return true;
    maps.find(maps.current)->player = before;
    return false;
}

}  // namespace ssf::core
