#include "compiler/emit/placement.h"

#include <algorithm>
#include <utility>

#include "compiler/base/overloaded.h"

namespace ssf::emitting {

// Reverse post-order, which is the order of the story's text. The stack is our own, as an action may be very long.
Placement::Placement(const std::vector<ir::Block>& blocks) : blocks_(blocks), resumed_by_(blocks.size()) {
    std::vector<bool> seen(blocks.size());
    std::vector<std::pair<std::size_t, bool>> stack{{0, false}};
    while (!stack.empty()) {
        const auto [block, finished] = stack.back();
        stack.pop_back();
        if (finished) order_.push_back(block);
        if (seen[block]) continue;
        seen[block] = true;
        stack.emplace_back(block, true);
        for (const std::size_t next : successors(block)) {
            if (!seen[next]) stack.emplace_back(next, false);
        }
    }
    std::reverse(order_.begin(), order_.end());
    std::erase_if(order_, [&](std::size_t block) {
        return block != 0 && only_returns(block) != nullptr && resumed_by_[block].empty();
    });
}

const ir::OpId* Placement::only_returns(std::size_t block) const {
    if (!blocks_[block].instructions.empty()) return nullptr;
    if (const auto* run = std::get_if<ir::Run>(&blocks_[block].terminator)) return &run->first;
    const auto* finish = std::get_if<ir::Finish>(&blocks_[block].terminator);
    return finish != nullptr ? &finish->first : nullptr;
}

std::vector<std::size_t> Placement::successors(std::size_t block) {
    using Blocks = std::vector<std::size_t>;
    return std::visit(Overloaded{
                          [&](const ir::Jump& jump) { return Blocks{index_of(jump.target)}; },
                          [&](const ir::Repeat& repeat) { return Blocks{index_of(repeat.target)}; },
                          [&](const ir::Branch& fork) {
                              return Blocks{index_of(fork.if_true), index_of(fork.if_false)};
                          },
                          [&](const ir::Run& run) {
                              resumed_by_[index_of(run.next)].push_back(run.end);
                              return Blocks{index_of(run.next)};
                          },
                          [](const ir::Finish&) { return Blocks{}; },
                      },
                      blocks_[block].terminator);
}

}  // namespace ssf::emitting
