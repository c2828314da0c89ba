#include "runtime/core/saves/screens.h"

#include <algorithm>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/locals.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

Word screen_with(const Program& program, Word view) {
    const auto* found = std::ranges::find(program.story.screens, view, &abi::Screen::view);
    return found != program.story.screens.end() ? static_cast<Word>(found - program.story.screens.begin()) : kNone;
}

std::optional<Mount> read_mount(const Program& program, Names& names, const SavedMount& saved) {
    Mount mount{screen_with(program, names.action(saved.view)), {}, saved.pressed};
    if (mount.screen == kNone) return {};
    const abi::Action& view = program.story.actions[program.story.screens[mount.screen].view];
    if (view.parameter_count != saved.arguments.size()) return {};
    Word parameter = view.first_parameter;
    for (const Stored& value : saved.arguments) {
        std::optional<Datum> argument = restore(program, program.story.parameters[parameter++].type, value);
        if (!argument) return {};
        mount.arguments.push_back(std::move(*argument));
    }
    return mount;
}

ViewValues read_view_values(const Program& program, Names& names, const std::vector<SavedValue>& all) {
    ViewValues values;
    if (program.view_variables().empty()) return values;
    for (const SavedValue& saved : all) {
        const Word variable = names.variable(saved.name);
        if (variable == kNone || program.story.variables[variable].role != abi::Variable::view) continue;
        if (std::optional<Datum> map = restore(program, program.story.variables[variable].type, saved.value))
            values.emplace_back(variable, std::move(map->box));
    }
    return values;
}

Answer press_with(const Program& program, Names& names, const SavedAnswer& saved, Word presses, Word option) {
    const SavedPress& press = *saved.press;
    Answer answer{Answer::Kind::press, option, press.value};
    if (saved.value.tag != Stored::Tag::none) answer.values = std::make_shared<Stored>(saved.value);
    answer.twin = press.twin;
    answer.press = std::make_shared<Press>(
        Press{screen_with(program, names.action(press.view)), press.use, presses,
              View{read_mounts(program, names, press.opened), read_view_values(program, names, press.values)}});
    return answer;
}

}  // namespace

std::vector<SavedMount> saved_mounts(const Program& program, const Names& names, const std::vector<Mount>& mounts) {
    std::vector<SavedMount> all;
    for (const Mount& one : mounts) {
        const Word view = program.story.screens[one.screen].view;
        SavedMount& saved = all.emplace_back(SavedMount{names.action_name(view), {}, one.pressed});
        Word parameter = program.story.actions[view].first_parameter;
        for (const Datum& argument : one.arguments)
            saved.arguments.push_back(store(program, program.story.parameters[parameter++].type, argument));
    }
    return all;
}

std::vector<Mount> read_mounts(const Program& program, Names& names, const std::vector<SavedMount>& saved) {
    std::vector<Mount> mounts;
    for (const SavedMount& one : std::span(saved).first(std::min(saved.size(), kMostShownScreens))) {
        if (std::optional<Mount> mount = read_mount(program, names, one)) mounts.push_back(std::move(*mount));
    }
    return mounts;
}

SavedPress saved_press(const Program& program, const Names& names, Describer& describer, const Answer& answer) {
    const Press& press = *answer.press;
    const View view = press.view.value_or(View{});
    SavedPress saved{names.action_name(program.story.screens[press.screen].view),
                     press.use,
                     names.action_name(press.presses),
                     describer.statement(program.story.actions[press.presses].first_op),
                     answer.text,
                     answer.twin,
                     saved_mounts(program, names, view.opened),
                     {}};
    for (const auto& [variable, map] : view.values)
        saved.values.push_back(
            {names.variable_name(variable), store(program, program.story.variables[variable].type, {{}, map})});
    return saved;
}

Answer read_press(const Program& program, Names& names, const SavedAnswer& saved, Word option) {
    if (!saved.press) return {Answer::Kind::press};
    return press_with(program, names, saved, names.action(saved.press->presses), option);
}

std::optional<Answer> find_press(Program& program, Names& names, Finder& finder, const SavedAnswer& saved,
                                 Word option) {
    const Word choice = saved.press ? finder.statement(saved.press->choice) : kNone;
    if (choice == kNone || program.story.ops[choice].kind() != abi::OpKind::choice) return {};
    option = finder.option(saved.press->choice, option);
    if (option == kNone) return {};
    return press_with(program, names, saved, program.action_of(choice), option);
}

void restore_view(const Program& program, Names& names, const Snapshot& saved, State& state) {
    if (program.story.screens.count == 0) return;
    set_view(program, state,
             {read_mounts(program, names, saved.opened), read_view_values(program, names, saved.values)});
    forget_views(program, state);
}

}  // namespace ssf::core
