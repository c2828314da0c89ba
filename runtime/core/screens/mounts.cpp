#include "runtime/core/screens/mounts.h"

#include <algorithm>

#include "runtime/core/machine/items.h"
#include "runtime/core/machine/operands.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

bool is_in_press(const Program& program, const State& state) {
    return std::ranges::any_of(state.main().frames,
                               [&](const Frame& one) { return program.story.actions[one.action].presses != 0; });
}

// A frame that a press has dismissed goes on at the op after, as the one at the pause does.
std::optional<Root> run_by(const Program& program, const State& state, const Frame& frame) {
    const bool is_top = &frame == &state.main().frames.back();
    if (frame.op == kNone || program.story.ops[frame.op].kind() != abi::OpKind::screen) return {};
    if (!is_top && frame.next != Frame::Next::same_op) return {};
    const auto screen = program.read<op::Screen>(frame.op);
    const bool active = is_top && state.paused() && state.pause == Pause::Kind::screen;
    Root root{screen.screen.row(), Use::run, {}, active, active};
    const OperandsView operands(program, state, state.main(), frame);
    for (const abi::Operand& argument : screen.arguments) root.arguments.push_back(operands.datum(argument));
    return root;
}

}  // namespace

std::vector<Root> roots_of(const Program& program, const State& state) {
    std::vector<Root> roots;
    if (program.story.screens.count == 0 || (state.paused() && state.is_over())) return roots;
    const bool in_press = is_in_press(program, state);
    const bool can_decide = state.paused() && offers_presses(state.pause) && !in_press;
    for (const Mount& one : state.scenery.screens)
        roots.push_back({one.screen, Use::shown, one.arguments, true, can_decide});
    for (const Frame& frame : state.main().frames) {
        std::optional<Root> root = run_by(program, state, frame);
        if (!root) continue;
        // Of a screen that runs itself, only the innermost is up.
        std::erase_if(roots, [&](const Root& one) { return one.use == Use::run && one.screen == root->screen; });
        roots.push_back(std::move(*root));
    }
    const bool runs_on_top = !roots.empty() && roots.back().use == Use::run && roots.back().active;
    for (const Mount& one : state.opened) {
        const bool active = !in_press || !one.pressed;
        roots.insert(roots.end() - (runs_on_top && !active ? 1 : 0),
                     {one.screen, Use::opened, one.arguments, active, can_decide});
    }
    return roots;
}

void mount(const Program& program, State& state, Use use, Mount added) {
    std::vector<Mount>& all = use == Use::opened ? state.opened : state.scenery.screens;
    const auto known = std::ranges::find(all, added.screen, &Mount::screen);
    if (known == all.end()) {
        if (all.size() == kMostShownScreens)
            throw StoryError{"more than " + std::to_string(kMostShownScreens) + " screens are up"};
        return all.push_back(std::move(added));
    }
    *known = std::move(added);
    if (use == Use::opened) all.erase(known + 1, all.end());
    forget_views(program, state);
}

void hide_screen(const Program& program, State& state, Word screen) {
    std::erase_if(state.scenery.screens, [&](const Mount& one) { return one.screen == screen; });
    forget_views(program, state);
}

bool close_screen(const Program& program, State& state) {
    if (state.opened.empty()) return false;
    state.opened.pop_back();
    forget_views(program, state);
    return true;
}

void uncover(const Program& program, State& state, Word screen, Use use) {
    if (state.opened.empty()) return;
    const bool in_press = is_in_press(program, state);
    const auto stays = [&](const Mount& one) {
        return (use == Use::opened && one.screen == screen) || (in_press && one.pressed);
    };
    while (!state.opened.empty() && !stays(state.opened.back())) state.opened.pop_back();
    forget_views(program, state);
}

void forget_views(const Program& program, State& state) {
    ViewValues values = view_values(program, state);
    if (values.empty()) return;
    const std::vector<Root> roots = roots_of(program, state);
    for (auto& [variable, map] : values) {
        for (std::size_t at = map.count() / 2 * 2; at > 0; at -= 2) {
            const auto id = static_cast<Word>(static_cast<std::uint64_t>(items::at(map, at - 2).scalar.i) >> 32U);
            const auto is_it = [&](const Root& one) { return root_id(program, one.screen, one.use) == id; };
            if (std::ranges::none_of(roots, is_it)) items::erase(map, at - 2, 2);
        }
    }
    set_view_values(program, state, values);
}

ViewValues view_values(const Program& program, const State& state) {
    ViewValues values;
    for (const Word variable : program.view_variables()) {
        const Box& map = state.boxes[program.story.variables[variable].slot];
        if (map.count() > 0) values.emplace_back(variable, map);
    }
    return values;
}

void set_view_values(const Program& program, State& state, const ViewValues& values) {
    for (const Word variable : program.view_variables()) state.boxes[program.story.variables[variable].slot] = {};
    for (const auto& [variable, map] : values) {
        if (map.count() > 0) state.boxes[program.story.variables[variable].slot] = map;
    }
}

}  // namespace ssf::core
