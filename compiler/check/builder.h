#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "compiler/check/world.h"

namespace ssf::checking {

// Lays one action out as ops and blocks. Ops that follow one another join one run.
class Builder {
public:
    // Slots are handed out like a stack, so everything above the top is dead.
    struct Slots {
        Word scalars = 0, boxes = 0;
    };

    explicit Builder(World& world, Slots taken = {0, 0});

    std::uint32_t line = 0;
    Word block_key = 0;
    Slots top;

    Typed new_slot(FullType type);
    void add_parameter(std::string_view name, const Typed& slot);

    // Each returns the op's index.
    Word op(abi::OpKind kind, std::span<const abi::Operand> operands, Word key = 0);
    Word op(abi::OpKind kind, std::initializer_list<Typed> values, Word key = 0);
    Word bare_op(abi::OpKind kind, Word count, Word data, Word key);
    Word next_op() const { return count_of(ops_); }
    Word next_operand() const { return count_of(operands_); }
    // The op just added leaves the action.
    void leave();

    void move(const Typed& target, const Typed& value);
    // The same, where `value` is not read again: if it was only just worked out, it is worked out in `target`.
    void move_last(const Typed& target, const Typed& value, Slots kept);
    void compute(ir::Opcode opcode, const Typed& target, const Typed& left, const Typed& right = {});

    ir::BlockId new_block();
    // Ends any run, and returns the block where code goes on.
    ir::BlockId here();
    void enter(ir::BlockId block);
    void jump(ir::BlockId target);
    void branch(ir::Comparison comparison, const Typed& left, const Typed& right, ir::BlockId if_true,
                ir::BlockId if_false);
    void repeat(ir::BlockId target);

    // Rows whose op indexes count from this action's first op until finish().
    std::vector<Word> choices, patterns;

    // Moves it all into the story's tables. Returns where its operands start.
    Word finish(Word action);

private:
    ir::Block& block() { return blocks_[static_cast<std::size_t>(current_)]; }
    void end_block(const ir::Terminator& terminator);
    ir::OpId fault(abi::Fault fault);

    World& world_;
    Slots most_;
    std::vector<abi::Op> ops_;
    std::vector<abi::Operand> operands_;
    std::vector<abi::Region> regions_;
    std::vector<abi::Parameter> parameters_;
    std::vector<ir::Block> blocks_;
    ir::BlockId current_{};
    Word run_ = kNone;  // The first op of the open run.
};

}  // namespace ssf::checking
