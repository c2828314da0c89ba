#include "compiler/ir/assemble.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

#include "compiler/base/overloaded.h"

namespace ssf::ir {
namespace {

using abi::kNone;
using abi::Word;

template <class Id>
Word word(Id id) {
    return static_cast<Word>(id);
}

// Where a block goes on, other than round a loop.
std::array<Word, 2> blocks_after(const Block& block) {
    using Two = std::array<Word, 2>;
    return std::visit(Overloaded{
                          [](const Jump& jump) {
                              return Two{word(jump.target), kNone};
                          },
                          [](const Branch& branch) {
                              return Two{word(branch.if_true), word(branch.if_false)};
                          },
                          [](const Run& run) {
                              return Two{word(run.next), kNone};
                          },
                          [](const Repeat&) {
                              return Two{kNone, kNone};
                          },
                          [](const Finish&) {
                              return Two{kNone, kNone};
                          },
                      },
                      block.terminator);
}

// An order in which only a Repeat leads back, which is how the verifier sees that every loop spends fuel.
// Unreachable blocks are kept, since a save from another version of the story may stand at their ops.
std::vector<Word> forward_order(const std::vector<Block>& blocks) {
    std::vector<Word> ways_in(blocks.size()), ready, order;
    for (const Block& block : blocks) {
        for (const Word next : blocks_after(block)) {
            if (next < blocks.size()) ++ways_in[next];
        }
    }
    for (Word block = word(blocks.size()); block-- > 1;) {
        if (ways_in[block] == 0) ready.push_back(block);
    }
    if (!blocks.empty()) ready.push_back(0);
    while (!ready.empty()) {
        order.push_back(ready.back());
        ready.pop_back();
        for (const Word next : blocks_after(blocks[order.back()])) {
            if (next != 0 && next < blocks.size() && --ways_in[next] == 0) ready.push_back(next);
        }
    }
    return order;
}

bytecode::Opcode opcode_of(const Instruction& one) {
    using Code = bytecode::Opcode;
    switch (one.opcode) {
        case Opcode::copy:
            return Code::copy;
        case Opcode::to_float:
            return Code::to_float;
        case Opcode::add:
            return one.real ? Code::add_real : Code::add;
        case Opcode::subtract:
            return one.real ? Code::subtract_real : Code::subtract;
        case Opcode::multiply:
            return one.real ? Code::multiply_real : Code::multiply;
        case Opcode::divide:
            return one.real ? Code::divide_real : Code::divide;
        case Opcode::remainder:
            break;
    }
    return Code::remainder;
}

class Assembler {
public:
    void add(const std::vector<Block>& blocks) {
        const std::vector<Word> order = forward_order(blocks);
        const auto falls_through = [&](std::size_t at) {
            const auto* jump = std::get_if<Jump>(&blocks[order[at]].terminator);
            return jump != nullptr && at + 1 < order.size() && order[at + 1] == word(jump->target);
        };
        addresses_.assign(blocks.size(), kNone);
        for (std::size_t at = 0, address = 0; at < order.size(); ++at) {
            addresses_[order[at]] = word(address);
            address += blocks[order[at]].instructions.size() + (falls_through(at) ? 0 : 1);
        }
        const auto add_one = [&](const auto& one) { logic_.instructions.push_back(encode(one)); };
        for (std::size_t at = 0; at < order.size(); ++at) {
            std::ranges::for_each(blocks[order[at]].instructions, add_one);
            if (!falls_through(at)) std::visit(add_one, blocks[order[at]].terminator);
        }
        logic_.starts.push_back(word(logic_.instructions.size()));
    }

    bytecode::Logic finish() && { return std::move(logic_); }

private:
    using Code = bytecode::Opcode;

    Word address(BlockId block) const { return word(block) < addresses_.size() ? addresses_[word(block)] : kNone; }

    Word value(const Value& one) {
        if (one.place != abi::Place::constant) {
            const auto slot = std::min<std::uint64_t>(static_cast<std::uint64_t>(one.bits), bytecode::kHighestIndex);
            return bytecode::value_at(one.place, word(slot));
        }
        const auto [row, added] = constant_rows_.try_emplace(one.bits, word(logic_.constants.size()));
        if (added) logic_.constants.push_back({one.bits});
        return bytecode::value_at(one.place, row->second);
    }

    bytecode::Instruction encode(const Instruction& one) {
        return {opcode_of(one), value(one.left), value(one.right), value(one.target), word(one.fault)};
    }

    // Three tests serve for six, since no float is ever NaN.
    bytecode::Instruction encode(const Branch& branch) {
        const Word left = value(branch.left), right = value(branch.right);
        const Word yes = address(branch.if_true), no = address(branch.if_false);
        const Code equal = branch.real ? Code::equal_real : Code::equal;
        const Code less = branch.real ? Code::less_real : Code::less;
        const Code less_equal = branch.real ? Code::less_equal_real : Code::less_equal;
        switch (branch.comparison) {
            case Comparison::equal:
                return {equal, left, right, yes, no};
            case Comparison::not_equal:
                return {equal, left, right, no, yes};
            case Comparison::less:
                return {less, left, right, yes, no};
            case Comparison::less_equal:
                return {less_equal, left, right, yes, no};
            case Comparison::greater:
                return {less, right, left, yes, no};
            case Comparison::greater_equal:
                break;
        }
        return {less_equal, right, left, yes, no};
    }

    bytecode::Instruction encode(const Jump& jump) const { return {Code::jump, 0, 0, address(jump.target)}; }
    bytecode::Instruction encode(const Repeat& repeat) const {
        return {Code::repeat, repeat.steps, word(repeat.target), address(repeat.target), word(repeat.fault)};
    }
    bytecode::Instruction encode(const Run& run) const {
        return {Code::run, word(run.first), word(run.end), address(run.next)};
    }
    static bytecode::Instruction encode(const Finish& finish) {
        return {Code::finish, word(finish.first), word(finish.end)};
    }

    bytecode::Logic logic_;
    std::unordered_map<std::int64_t, Word> constant_rows_;
    std::vector<Word> addresses_;  // Of the action's blocks.
};

}  // namespace

bytecode::Logic assemble(const Story& story) {
    const std::vector<Block> none;
    Assembler assembler;
    for (std::size_t action = 0; action < story.actions.size(); ++action)
        assembler.add(story.actions[action].broken == 0 ? story.functions[action].blocks : none);
    return std::move(assembler).finish();
}

}  // namespace ssf::ir
