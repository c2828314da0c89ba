#include "runtime/core/host/lines.h"

#include <algorithm>

#include "runtime/abi/ops.h"

namespace ssf::core {
namespace {

bool is_playable_statement(const abi::Op& one) {
    switch (op::traits_of(one.kind()).source) {
        case op::Source::keyed:
            return one.key != 0;
        case op::Source::statement:
            return true;
        case op::Source::compiler:
            break;
    }
    return false;
}

// Presses that are no decisions run beside the story, as ambient tasks do.
bool only_looks(const abi::Story& story, const abi::Action& action) {
    if (action.presses == 0 || story.ops[action.first_op].kind() != abi::OpKind::choice) return false;
    const abi::Choice& choice =
        story.choices[op::read<op::Choice>(story.ops[action.first_op], story.operands.rows).choice.row()];
    const abi::Option* first = story.options.rows + choice.first_option;
    return std::none_of(first, first + choice.option_count,
                        [](const abi::Option& one) { return one.reach == abi::Option::story; });
}

// Transcripts never run an ambient task, nor what only it calls, so those cannot be missed.
std::vector<bool> ambient_only(const abi::Story& story) {
    std::vector<bool> ambient(story.actions.count), live(story.actions.count);
    const auto callees = [&](abi::Word action, bool spawned) {
        std::vector<abi::Word> found;
        const abi::Action& row = story.actions[action];
        for (abi::Word at = row.first_op; at < row.first_op + row.op_count; ++at) {
            op::each_edge(story.ops[at], story.operands.rows, [&](op::Edge edge, abi::Word callee) {
                const bool runs_here = edge == op::Edge::call || edge == op::Edge::fork;
                if (spawned ? edge == op::Edge::ambient : runs_here) found.push_back(callee);
            });
        }
        return found;
    };
    const auto spread = [&](std::vector<abi::Word> queue, std::vector<bool>& marks) {
        for (std::size_t at = 0; at < queue.size(); ++at) {
            if (marks[queue[at]]) continue;
            marks[queue[at]] = true;
            for (const abi::Word callee : callees(queue[at], false)) queue.push_back(callee);
        }
    };
    for (abi::Word action = 0; action < story.actions.count; ++action) spread(callees(action, true), ambient);
    for (abi::Word action = 0; action < story.actions.count; ++action) {
        if (!ambient[action]) spread({action}, live);
    }
    live.flip();
    return live;
}

}  // namespace

void each_statement(const abi::Story& story, const std::function<void(const abi::Action&, abi::Word op)>& visit) {
    const std::vector<bool> ambient = ambient_only(story);
    for (abi::Word index = 0; index < story.actions.count; ++index) {
        const abi::Action& action = story.actions[index];
        if (action.from_library != 0 || ambient[index] || only_looks(story, action)) continue;
        for (abi::Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
            if (is_playable_statement(story.ops[op])) visit(action, op);
        }
    }
}

PlayedLines played_lines(const abi::Story& story, const std::vector<bool>& reached) {
    PlayedLines files;
    each_statement(story, [&](const abi::Action& action, abi::Word op) {
        files[story.text + action.file][story.ops[op].line] |= reached[op];
    });
    return files;
}

LineCount count_lines(const PlayedLines& files) {
    LineCount count;
    for (const auto& [file, lines] : files) {
        count.all += lines.size();
        count.played += static_cast<std::size_t>(std::ranges::count_if(lines, [](auto& line) { return line.second; }));
    }
    return count;
}

}  // namespace ssf::core
