#include "runtime/core/host/view.h"

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/screens/presses.h"
#include "runtime/core/stage/figures.h"

namespace ssf::core {
namespace {

void view_message(const Program& program, const State& state, abi::Str message, Text& text) {
    std::string scratch;
    text.marked = render_message(program, message, state, scratch);
}

void view_text(const Program& program, const State& state, const abi::Operand& words, Text& text) {
    if (words.constant()) {
        view_message(program, state, words.low, text);
    } else if (words.given()) {
        render(program, operands_at_pause(program, state).box_slot(words), &state, text.marked);
    }
}

void view_speaker(const Program& program, const State& state, Word character, Pause& pause) {
    if (character == kNone) return;
    const abi::Character& row = program.story.characters[character];
    pause.character = program.str(row.name);
    pause.color = program.str(row.color);
    pause.portrait = portrait_of(program, state.scenery.stage, row);
    view_message(program, state, row.shown, pause.speaker);
}

void view_glued(const Program& program, const State& state, Pause& pause) {
    const Glued& glued = state.glued;
    std::string before;
    render(program, glued.text, &state, before);
    pause.text.marked.insert(0, before);
    if (pause.kind == Pause::Kind::blank) pause.kind = Pause::Kind::line;
    if (pause.kind != Pause::Kind::line && pause.kind != Pause::Kind::choice) return;
    pause.has_line = true;
    if (glued.character == kNone && glued.name.empty()) return;
    pause.character = pause.color = {};
    pause.speaker = {};
    pause.portrait.clear();
    view_speaker(program, state, glued.character, pause);
    if (!glued.name.empty()) pause.speaker = {};
    render(program, glued.name, &state, pause.speaker.marked);
}

void view_line(const Program& program, const State& state, const op::Line& line, Pause& pause) {
    const OperandsView operands = operands_at_pause(program, state);
    pause.has_line = line.text.given();
    view_speaker(program, state, operands.speaker(line), pause);
    if (line.name.given()) pause.speaker = {};
    view_text(program, state, line.name, pause.speaker);
    view_text(program, state, line.text, pause.text);
    pause.voice = operands.chars(line.voice);
}

void view_said(const Program& program, const State& state, Pause& pause) {
    if (program.story.ops[state.op].kind() == abi::OpKind::line) {
        const auto line = program.read<op::PlainLine>(state.op);
        pause.has_line = true;
        view_speaker(program, state, line.character, pause);
        view_message(program, state, line.message, pause.text);
        return;
    }
    const auto say = program.read<op::Say>(state.op);
    pause.extends = say.extends.bits() != 0;
    view_line(program, state, say.line, pause);
}

void view_choice(const Program& program, const State& state, Pause& pause) {
    const OperandsView operands = operands_at_pause(program, state);
    const auto choice = program.read<op::Choice>(state.op);
    view_line(program, state, choice.line, pause);
    pause.walks = can_walk(program, state);
    if (choice.timeout.given()) pause.timeout_ms = clamp_ms(operands.integer(choice.timeout));
    const Word first = program.story.choices[choice.choice.row()].first_option;
    for (const Offer& offer : offers_at(program, state)) {
        Text label;
        render(program, label_of(program, state, offer), &state, label.marked);
        const abi::Option& row = program.story.options[first + offer.option];
        if (offer.enabled) {
            pause.options.push_back({std::move(label), program.str(row.sprite), program.str(row.hover),
                                     row.unmarked == 0, program.str(row.object), row.by_touch != 0});
        } else {
            pause.greyed.push_back({std::move(label), pause.options.size(), program.str(row.object)});
        }
    }
}

void view_external(const Program& program, const State& state, Pause& pause) {
    const OperandsView operands = operands_at_pause(program, state);
    const auto external = program.read<op::External>(state.op);
    pause.name = program.str(program.story.commands[external.func.row()].name);
    for (const abi::Operand& argument : external.arguments) {
        pause.arguments.push_back(argument.given() ? to_value(program, argument.type(), operands.datum(argument))
                                                   : Value());
    }
}

void view_hints(Program& program, const State& state, Pause& pause) {
    for (const Word pattern : enabled_patterns(program, state)) {
        const abi::Str hint = program.story.patterns[pattern].hint;
        if (hint != 0) view_message(program, state, hint, pause.hints.emplace_back());
    }
}

void clear_pause(Pause& pause) {
    pause.character = pause.color = {};
    for (std::string* chars : {&pause.speaker.marked, &pause.text.marked, &pause.voice, &pause.image, &pause.name,
                               &pause.answer, &pause.fallback, &pause.portrait}) {
        chars->clear();
    }
    pause.has_line = pause.extends = pause.read = pause.walks = false;
    pause.options.clear();
    pause.greyed.clear();
    pause.hints.clear();
    pause.arguments.clear();
    pause.timeout_ms = -1;
}

std::vector<CallInfo> view_calls(const Program& program, const Task& task) {
    std::vector<CallInfo> calls;
    for (auto frame = task.frames.rbegin(); frame != task.frames.rend(); ++frame) {
        const abi::Action& action = program.story.actions[frame->action];
        calls.push_back({program.full_name(action.scene, action.name),
                         program.place(frame->action, frame->op != kNone ? frame->op : action.first_op)});
    }
    return calls;
}

CallInfo view_op(Program& program, Word op) {
    const abi::Action& action = program.story.actions[program.action_of(op)];
    return {program.full_name(action.scene, action.name), program.place(op)};
}

void view_contents(Program& program, const State& state, Pause& pause) {
    switch (state.pause) {
        case Pause::Kind::line:
            return view_said(program, state, pause);
        case Pause::Kind::popup:
            pause.image = state.popup.image;
            return render(program, state.popup.text, &state, pause.text.marked);
        case Pause::Kind::choice:
            return view_choice(program, state, pause);
        case Pause::Kind::screen:
            pause.name = program.str(program.story.screens[program.read<op::Screen>(state.op).screen.row()].name);
            return;
        case Pause::Kind::ask:
            pause.fallback = operands_at_pause(program, state).chars(program.read<op::Ask>(state.op).fallback);
            return view_text(program, state, program.read<op::Ask>(state.op).prompt, pause.text);
        case Pause::Kind::prompt:
            return view_hints(program, state, pause);
        case Pause::Kind::external:
            return view_external(program, state, pause);
        case Pause::Kind::end:
            if (state.leaving != kNone) pause.name = program.str(program.read<op::Ending>(state.op).name.low);
            return;
        case Pause::Kind::error:
            pause.name = state.error;
            return;
        case Pause::Kind::blank:
            return;
    }
}

}  // namespace

void view_pause(Program& program, const State& state, Pause& pause) {
    clear_pause(pause);
    pause.kind = state.pause;
    pause.number = state.pause_number;
    const std::vector<Frame>& frames = state.main().frames;
    const bool in_frame = !frames.empty() && frames.back().op == state.op && state.op != kNone;
    pause.place = in_frame ? program.place(frames.back().action, state.op) : program.place(state.op);
    view_contents(program, state, pause);
    if (!state.glued.text.empty() && !state.is_over() && state.pause != Pause::Kind::external &&
        state.pause != Pause::Kind::screen)
        view_glued(program, state, pause);
}

std::string view_answer(Program& program, const State& state, const Answer& answer) {
    if (answer.kind == Answer::Kind::press) return words_of(program, state, answer);
    if (answer.kind != Answer::Kind::option) return answer.text;
    Text label;
    const std::vector<Offer> offers = enabled_offers(program, state);
    if (const auto found = find_offer(program, state, offers, answer))
        render(program, label_of(program, state, offers[*found]), &state, label.marked);
    return label.plain();
}

Arguments view_arguments(const Program& program, const Call& call) {
    const abi::Command& row = program.story.commands[call.command];
    Arguments arguments(row.parameter_count);
    for (const abi::Operand& argument : call.arguments) {
        const Word parameter = argument.parameter();
        arguments[parameter] = to_value(program, program.story.parameters[row.first_parameter + parameter].type,
                                        call.operands.datum(argument));
    }
    return arguments;
}

Command view_command(const Program& program, const Call& call) {
    const abi::Command& row = program.story.commands[call.command];
    Command command{program.str(row.name), {}, call.ms};
    command.arguments.reserve(call.arguments.size());
    for (const abi::Operand& argument : call.arguments) {
        const abi::Parameter& parameter = program.story.parameters[row.first_parameter + argument.parameter()];
        command.arguments.emplace_back(program.str(parameter.name),
                                       to_value(program, parameter.type, call.operands.datum(argument)));
    }
    return command;
}

std::vector<TaskInfo> view_tasks(Program& program, const State& state) {
    std::vector<TaskInfo> tasks;
    for (const Task& task : state.schedule.tasks) {
        if (task.waits != Task::Wait::vacant)
            tasks.push_back({tasks.empty() ? "main" : "fork", view_calls(program, task)});
    }
    if (tasks[0].calls.empty() && state.op != kNone) tasks[0].calls.push_back(view_op(program, state.op));
    const auto start_of = [&](Word action) { return view_op(program, program.story.actions[action].first_op); };
    for (const auto& [when, one] : state.schedule.agenda) {
        if (one.task == kNone) tasks.push_back({"motion " + one.motion.sprite, {start_of(one.callback)}});
    }
    for (const Spawn& spawn : state.scenery.spawns.list())
        tasks.push_back({"ambient " + spawn.name, {start_of(spawn.action)}});
    return tasks;
}

std::vector<Word> scenes_after(const Program& program, Word scene) {
    const abi::Story& story = program.story;
    std::vector<Word> scenes;
    std::vector<Word> actions;
    const auto add = [](std::vector<Word>& list, Word one) {
        if (one != kNone && std::find(list.begin(), list.end(), one) == list.end()) list.push_back(one);
    };
    for (Word action = 0; action < story.actions.count; ++action) {
        if (story.actions[action].scene == scene) actions.push_back(action);
    }
    for (std::size_t at = 0; at < actions.size(); ++at) {
        const abi::Action& action = story.actions[actions[at]];
        for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
            op::each_edge(story.ops[op], story.operands.rows, [&](op::Edge edge, Word row) {
                if (edge == op::Edge::enter) add(scenes, row);
                if (edge == op::Edge::call || edge == op::Edge::view || edge == op::Edge::press) add(actions, row);
            });
        }
    }
    return scenes;
}

}  // namespace ssf::core
