#include "compiler/driver/play/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace ssf::driver {
namespace {

// For each file and line that can be played, whether it was.
using PlayedLines = std::map<std::string_view, std::map<abi::Word, bool>>;

// The others are the compiler's own, or stand at a closing brace.
bool is_statement(const abi::Op& op) {
    using abi::OpKind;
    if (abi::has_key(op.kind())) return op.key != 0;
    return op.kind() >= OpKind::jump && op.kind() <= OpKind::switch_dialog && op.kind() != OpKind::settle &&
           op.kind() != OpKind::with_end;
}

// Transcripts never run an ambient task, nor what only it calls, so those cannot be missed.
std::vector<bool> ambient_only(const abi::Story& story) {
    std::vector<bool> ambient(story.actions.count), live(story.actions.count);
    const auto callees = [&](abi::Word action, bool spawned) {
        std::vector<abi::Word> found;
        const abi::Action& row = story.actions[action];
        for (abi::Word at = row.first_op; at < row.first_op + row.op_count; ++at) {
            const abi::Op& op = story.ops[at];
            const bool forks = op.kind() == abi::OpKind::fork;
            if (spawned ? op.kind() != abi::OpKind::spawn : op.kind() != abi::OpKind::call && !forks) continue;
            found.push_back(story.operands[op.data + (forks ? 0 : 1)].low);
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

PlayedLines played_lines(const abi::Story& story, const std::vector<bool>& reached) {
    PlayedLines files;
    const std::vector<bool> ambient = ambient_only(story);
    for (abi::Word index = 0; index < story.actions.count; ++index) {
        const abi::Action& action = story.actions[index];
        if (action.from_library != 0 || ambient[index]) continue;
        auto& lines = files[story.text + action.file];
        for (abi::Word at = action.first_op; at < action.first_op + action.op_count; ++at) {
            if (is_statement(story.ops[at])) lines[story.ops[at].line] |= reached[at];
        }
    }
    return files;
}

}  // namespace

std::string coverage_report(const abi::Story& story, const std::vector<bool>& reached, const std::string& folder) {
    std::string report;
    std::size_t all = 0, played = 0;
    const auto was_played = [](const auto& line) { return line.second; };
    for (const auto& [file, lines] : played_lines(story, reached)) {
        all += lines.size();
        played += static_cast<std::size_t>(std::ranges::count_if(lines, was_played));
        const std::string path = (std::filesystem::path(folder) / file).lexically_normal().generic_string();
        for (auto first = std::ranges::find_if_not(lines, was_played); first != lines.end();) {
            const auto end = std::find_if(first, lines.end(), was_played);
            const abi::Word last = std::prev(end)->first;
            report += fmt::format("{}:{}: never played{}\n", path, first->first,
                                  last == first->first ? "" : fmt::format(", to line {}", last));
            first = std::find_if_not(end, lines.end(), was_played);
        }
    }
    return report + fmt::format("played {} of {} lines ({}%)\n", played, all, all == 0 ? 100 : 100 * played / all);
}

}  // namespace ssf::driver
