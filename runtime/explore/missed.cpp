#include "runtime/explore/missed.h"

#include <map>
#include <tuple>

#include "runtime/core/host/lines.h"

namespace ssf::explore {
namespace {

using abi::kNone;
using abi::Word;

// A scene that only `play_scene` leads to is no part of any playthrough, and so is not missed.
std::vector<bool> aside_actions(const abi::Story& story, const Goals& met) {
    std::vector<bool> entered(story.scenes.count), aside(story.actions.count);
    for (Word at = 0; at < story.actions.count; ++at) {
        const abi::Action& action = story.actions[at];
        const auto first = met.begin() + action.first_op, end = first + action.op_count;
        if (action.scene != kNone && story.scenes[action.scene].init != at && std::find(first, end, true) != end)
            entered[action.scene] = true;
    }
    std::vector<Word> queue;
    const auto add_scene = [&](Word scene) {
        for (Word action = 0; !entered[scene] && action < story.actions.count; ++action) {
            if (story.actions[action].scene == scene) queue.push_back(action);
        }
        entered[scene] = true;
    };
    for (Word scene = 0; scene < story.scenes.count; ++scene) {
        if (story.scenes[scene].aside != 0) add_scene(scene);
    }
    for (std::size_t at = 0; at < queue.size(); ++at) {
        if (aside[queue[at]]) continue;
        aside[queue[at]] = true;
        const abi::Action& action = story.actions[queue[at]];
        for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
            op::each_edge(story.ops[op], story.operands.rows, [&](op::Edge edge, Word row) {
                edge == op::Edge::enter ? add_scene(row) : queue.push_back(row);
            });
        }
    }
    return aside;
}

}  // namespace

std::string_view ending_name(const core::Program& program, Word op) {
    if (op >= program.story.ops.count || program.story.ops[op].kind() != abi::OpKind::ending) return {};
    const abi::Operand name = program.read<op::Ending>(op).name;
    return {program.story.text + name.low, name.high};
}

std::vector<Missed> missed_by(const core::Program& program, const Goals& met) {
    const abi::Story& story = program.story;
    const std::vector<bool> aside = aside_actions(story, met);
    using Identity = std::tuple<std::string_view, Word, Word, Word>;
    const auto each_goal = [&](const auto& visit) {
        core::each_statement(story, [&](const abi::Action& action, Word op) {
            if (aside[static_cast<std::size_t>(&action - story.actions.begin())]) return;
            const abi::Op& row = story.ops[op];
            const std::string_view file = program.str(action.file);
            // The choice that holds a screen's presses is no line of the writer's.
            const bool presses = action.presses != 0 && op == action.first_op;
            if (!presses) {
                visit(Identity{file, row.line, static_cast<Word>(row.kind()) + 1, row.key}, op,
                      row.kind() == abi::OpKind::ending ? Missed::Kind::ending : Missed::Kind::line);
            }
            if (row.kind() != abi::OpKind::choice) return;
            const abi::Choice& choice = program.choice_at(op);
            for (Word at = choice.first_option; at < choice.first_option + choice.option_count; ++at) {
                visit(Identity{file, story.options[at].line, 0, story.options[at].key}, story.ops.count + at,
                      presses ? Missed::Kind::press : Missed::Kind::option);
            }
        });
    };
    std::map<Identity, Missed> found;
    each_goal([&](const Identity& one, Word goal, Missed::Kind kind) {
        if (!met[goal])
            found.try_emplace(one, Missed{kind, {std::get<0>(one), std::get<1>(one)}, {}})
                .first->second.goals.push_back(goal);
    });
    each_goal([&](const Identity& one, Word goal, Missed::Kind) {
        if (met[goal]) found.erase(one);
    });
    std::vector<Missed> all;
    all.reserve(found.size());
    for (auto& [identity, one] : found) all.push_back(std::move(one));
    return all;
}

}  // namespace ssf::explore
