#include "compiler/tools/analyze/flow.h"

#include <utility>

namespace ssf::analysis {
namespace {

// With no recursion, since a chain of scenes may be as long as the story.
std::vector<Word> later_first(const std::vector<std::vector<Word>>& next) {
    std::vector<Word> order;
    std::vector<bool> seen(next.size());
    std::vector<std::pair<Word, std::size_t>> path;
    const auto enter = [&](Word node) {
        if (!seen[node]) path.emplace_back(node, 0);
        seen[node] = true;
    };
    for (Word root = 0; root < next.size(); ++root) {
        for (enter(root); !path.empty();) {
            auto& [node, taken] = path.back();
            if (taken < next[node].size()) {
                enter(next[node][taken++]);
            } else {
                order.push_back(node);
                path.pop_back();
            }
        }
    }
    return order;
}

}  // namespace

void solve_backward(const std::vector<std::vector<Word>>& next, const std::function<bool(Word)>& update) {
    std::vector<std::vector<Word>> before(next.size());
    for (Word node = 0; node < next.size(); ++node) {
        for (const Word later : next[node]) before[later].push_back(node);
    }
    std::vector<Word> queue = later_first(next);
    std::vector<bool> queued(next.size(), true);
    while (!queue.empty()) {
        for (const Word node : std::exchange(queue, {})) {
            queued[node] = false;
            if (!update(node)) continue;
            for (const Word earlier : before[node]) {
                if (!queued[earlier]) queue.push_back(earlier);
                queued[earlier] = true;
            }
        }
    }
}

void solve_backward(const std::vector<Block>& blocks, const std::function<bool(Word)>& update) {
    std::vector<std::vector<Word>> next;
    next.reserve(blocks.size());
    for (const Block& block : blocks) next.push_back(block.next);
    solve_backward(next, update);
}

}  // namespace ssf::analysis
