#include "compiler/tools/guide/live_blocks.h"

#include <algorithm>

#include "compiler/tools/guide/range.h"

namespace ssf::guide {

LiveBlocks::LiveBlocks(const Script& script, const Goals& reached, const Barred& barred)
    : script_(script), reached_(reached), barred_(barred) {
    constexpr int kLongestChain = 16;
    spread();
    for (int round = 0; round < kLongestChain && find_unchanged(); ++round) spread();
}

bool LiveBlocks::ran(const Script::Block& block) const {
    const auto failed = [&](const ir::Instruction& one) {
        const Word fault = script_.fault_of(block.action, one.fault);
        return ir::is_binary(one.opcode) && (reached_[fault] || (ir::divides(one.opcode) && reached_[fault + 1]));
    };
    const auto* repeat = std::get_if<ir::Repeat>(&block.source->terminator);
    return (block.first_op != block.end_op && reached_[block.first_op]) ||
           std::ranges::any_of(block.source->instructions, failed) ||
           (repeat != nullptr && reached_[script_.fault_of(block.action, repeat->fault)]);
}

const LiveBlocks::Writer* LiveBlocks::blame(Side side) const {
    const ir::Branch* branch = script_.blocks[side / 2].branch;
    if (branch == nullptr || branch->left.place != abi::Place::variable || branch->right.place != abi::Place::constant)
        return nullptr;
    const auto found = unchanged_.find(static_cast<Word>(branch->left.bits));
    if (found == unchanged_.end()) return nullptr;
    const abi::Variable& row = script_.story.variables[script_.variable_of_slot[found->first]];
    Range left = Range::constant(abi::Operand{0, row.low, row.high}.bits(), branch->real);
    Range right = Range::constant(branch->right.bits, branch->real);
    return narrow(side % 2 == 0 ? branch->comparison : opposite(branch->comparison), left, right) ? nullptr
                                                                                                  : &found->second;
}

bool LiveBlocks::is_open(Side side) const {
    const Script::Block& block = script_.blocks[side / 2];
    if (block.first_op != block.end_op) return reached_[block.end_op - 1];
    if (block.arm < Script::kTimeout && side % 2 == 0) return reached_[script_.goal_of(block.arm)];
    return !barred_.contains(side) && blame(side) == nullptr;
}

// A block with no ops has run only if it lies between two that have.
void LiveBlocks::spread() {
    const std::vector<Script::Block>& blocks = script_.blocks;
    std::vector<Word> queue;
    live_.assign(blocks.size(), false);
    for (Word at = 0; at < blocks.size(); ++at) {
        if (ran(blocks[at])) live_[queue.emplace_back(at)] = true;
    }
    std::vector<Word> seeds = queue;
    std::vector<bool> leads_on = live_;
    for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const Side side : blocks[queue[at]].before) {
            const Script::Block& source = blocks[side / 2];
            if (!leads_on[side / 2] && source.first_op == source.end_op && is_open(side))
                leads_on[queue.emplace_back(side / 2)] = true;
        }
    }
    const auto add = [&](Word block) {
        if (block != kNone && leads_on[block] && !live_[block]) live_[seeds.emplace_back(block)] = true;
    };
    std::ranges::for_each(script_.entry, add);
    while (!seeds.empty()) {
        const Word block = seeds.back();
        seeds.pop_back();
        for (const Side side : {2 * block, 2 * block + 1}) add(is_open(side) ? script_.target(side) : kNone);
    }
}

bool LiveBlocks::find_unchanged() {
    std::map<Word, Writer> dead;
    std::vector<bool> changes(script_.variable_of_slot.size());
    const auto note = [&](Word slot, bool is_live, Writer writer) {
        changes[slot] = changes[slot] || is_live;
        dead.try_emplace(slot, writer);
    };
    for (Word at = 0; at < script_.blocks.size(); ++at) {
        const Script::Block& block = script_.blocks[at];
        for (const ir::Instruction& one : block.source->instructions) {
            if (one.target.place == abi::Place::variable) note(static_cast<Word>(one.target.bits), live_[at], {at});
        }
        for (Word op = block.first_op; op < block.end_op; ++op)
            script_.each_written(op, [&](Word slot) { note(slot, reached_[op], {kNone, op}); });
        if (block.arm >= Script::kTimeout || script_.story.options[block.arm].mark == kNone) continue;
        note(script_.story.options[block.arm].mark, reached_[script_.goal_of(block.arm)],
             {kNone, script_.goal_of(block.arm)});
    }
    std::erase_if(dead,
                  [&](const auto& one) { return changes[one.first] || script_.variable_of_slot[one.first] == kNone; });
    const std::size_t before = unchanged_.size();
    unchanged_.merge(dead);
    return unchanged_.size() > before;
}

}  // namespace ssf::guide
