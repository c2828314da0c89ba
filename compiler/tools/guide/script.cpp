#include "compiler/tools/guide/script.h"

#include "compiler/base/overloaded.h"

namespace ssf::guide {

Script::Script(const ir::Story& checked)
    : story(checked), choice_of_option(story.options.size(), kNone), variable_of_slot(story.header.scalars, kNone) {
    for (Word action = 0; action < story.actions.size(); ++action) add_blocks(action);
    for (Side side = 0; side < 2 * blocks.size(); ++side) {
        if (target(side) != kNone) blocks[target(side)].before.push_back(side);
    }
    for (Word block = 0; block < blocks.size(); ++block) find_options(block);
    for (Word at = 0; at < story.variables.size(); ++at) {
        if (abi::is_scalar(story.variables[at].type)) variable_of_slot[story.variables[at].slot] = at;
    }
}

void Script::add_blocks(Word action) {
    const auto first = static_cast<Word>(blocks.size());
    entry.push_back(story.actions[action].broken != 0 ? kNone : first);
    if (entry.back() == kNone) return;
    const ir::Function& function = story.functions[action];
    const auto number = [&](ir::BlockId id) { return first + static_cast<Word>(id); };
    for (const ir::Block& source : function.blocks) {
        Block& block = blocks.emplace_back(Block{&source, action});
        const auto runs = [&](const auto& run) {
            block.first_op = fault_of(action, run.first);
            block.end_op = fault_of(action, run.end);
        };
        std::visit(Overloaded{
                       [&](const ir::Jump& jump) { block.next[0] = number(jump.target); },
                       [&](const ir::Repeat& repeat) { block.next[0] = number(repeat.target); },
                       [&](const ir::Branch& branch) {
                           block.next = {number(branch.if_true), number(branch.if_false)};
                           block.branch = &branch;
                           if (branch.test != kNone) block.test = &function.tests[branch.test];
                       },
                       [&](const ir::Run& run) { runs(run), block.next[0] = number(run.next); },
                       [&](const ir::Finish& finish) { runs(finish); },
                   },
                   source.terminator);
        if (block.test != nullptr && block.test->option != kNone)
            tests_of_option.emplace(block.test->option, static_cast<Word>(blocks.size() - 1));
    }
}

// A choice ends its run, and a branch for each of its options comes next.
void Script::find_options(Word number) {
    const Block& block = blocks[number];
    if (block.first_op == block.end_op || story.ops[block.end_op - 1].kind() != abi::OpKind::choice) return;
    const Word op = block.end_op - 1;
    const auto choice = story.read<op::Choice>(op);
    const abi::Choice& row = choice_at(op);
    Word arm = block.next[0];
    for (Word at = 0; at < row.option_count; ++at, arm = blocks[arm].next[1]) {
        choice_of_option[row.first_option + at] = number;
        blocks[arm].arm = row.first_option + at;
    }
    if (choice.timeout.given()) blocks[arm].arm = kTimeout;
    const Word first = story.actions[block.action].first_op;
    for (Word at = op; choice.offers.given() && at-- > first && story.ops[at].kind() != abi::OpKind::choice;) {
        if (story.ops[at].kind() == abi::OpKind::offer)
            option_of_offer[at] = row.first_option + story.read<op::Offer>(at).option.low;
    }
}

}  // namespace ssf::guide
