#pragma once

// A story's logic as one graph of blocks, numbered through all of its actions.

#include <array>
#include <map>
#include <vector>

#include "compiler/ir/ir.h"

namespace ssf::guide {

using abi::kNone;
using abi::Word;

// A way out of a block: twice its number, and one more for a branch's false side.
using Side = Word;

class Script {
public:
    // What `arm` holds for the branch that leads to a choice's `timeout`.
    static constexpr Word kTimeout = kNone - 1;

    struct Block {
        const ir::Block* source = nullptr;
        Word action = 0;
        Word first_op = 0, end_op = 0;
        std::array<Word, 2> next = {kNone, kNone};
        std::vector<Side> before{};
        Word arm = kNone;  // The option whose block its true side leads to.
        const ir::Branch* branch = nullptr;
        const ir::Test* test = nullptr;
    };

    explicit Script(const ir::Story& checked);

    const ir::Story& story;
    std::vector<Block> blocks;
    std::vector<Word> entry;             // Each action's first block, or kNone.
    std::vector<Word> choice_of_option;  // The block that ends with it.
    std::map<Word, Word> option_of_offer;
    std::multimap<Word, Word> tests_of_option;  // Blocks.
    std::vector<Word> variable_of_slot;         // Of scalars.

    Word target(Side side) const { return blocks[side / 2].next[side % 2]; }
    Word goal_of(Word option) const { return static_cast<Word>(story.ops.size()) + option; }
    const abi::Choice& choice_at(Word op) const { return story.choices[story.read<op::Choice>(op).choice.row()]; }
    bool is_choice(Word block, Word op) const {
        return block != kNone && op < blocks[block].end_op && story.ops[op].kind() == abi::OpKind::choice;
    }
    // The first of the ops at which an instruction of that action fails.
    Word fault_of(Word action, ir::OpId fault) const {
        return story.actions[action].first_op + static_cast<Word>(fault);
    }

    template <class Visit>
    void each_block_of(Word action, const Visit& visit) const {
        for (Word at = entry[action]; at < blocks.size() && blocks[at].action == action; ++at) visit(at);
    }
    // Calls `visit(slot)` for each scalar variable that the op writes.
    template <class Visit>
    void each_written(Word op, const Visit& visit) const {
        story.visit(op, [&](const auto& declared) {
            op::each_operand(declared, [&](const auto& field) {
                if (field.kRole.writes() && field.place() == abi::Place::variable && abi::is_scalar(field.kind()))
                    visit(field.low);
            });
        });
    }

private:
    void add_blocks(Word action);
    void find_options(Word number);
};

}  // namespace ssf::guide
