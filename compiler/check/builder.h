#pragma once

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
        Word local = kNone;  // The innermost that has a name.
    };

    explicit Builder(World& world, Slots taken = {0, 0, kNone});

    std::uint32_t line = 0;
    Word block_key = 0;
    Word option = kNone;  // The one whose tests are being laid out.
    Slots top;

    Typed new_slot(TypeId type);
    // The same for a value that can hold only what those do, and what is moved to it.
    Typed new_slot(TypeId type, std::span<const Typed> sources);
    // `first` is its default or its first value.
    void add_parameter(std::string_view name, const Typed& slot, const Typed& first = {});
    void add_local(std::string_view name, const Typed& slot, const Typed& first,
                   abi::Local::Role role = abi::Local::named);

    // Returns the op's index.
    template <class Op>
    Word add(const Op& declared, Word key = 0) {
        if constexpr (op::IsPacked<Op>) {
            return add_op(op::Listed<Op>::kKind, declared.count(), declared.data(), key);
        } else {
            const Word first = count_of(operands_);
            op::append_operands(declared, operands_);
            return add_op(op::Listed<Op>::kKind, count_of(operands_) - first, first, key);
        }
    }
    // Values as an op's fields take them.
    abi::Operand use(const Typed& value) { return world_.operand(value); }
    std::vector<abi::Operand> use_all(std::span<const Typed> values);
    Word next_op() const { return count_of(ops_); }
    abi::OpKind kind_at(Word op) const { return ops_[op].kind(); }
    Word key_at(Word op) const { return ops_[op].key; }
    template <class Op>
    Op read(Word at) const {
        return op::read<Op>(ops_[at], operands_.data());
    }
    // If logic comes before the next op, an op::Restart is put before it.
    void start_with_op() { op_is_due_ = true; }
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
                ir::BlockId if_false, ir::Test test = {});
    void repeat(ir::BlockId target, bool counted);
    void note_offered() { here(), block().offers = option; }

    // Rows whose op indexes count from this action's first op until finish().
    std::vector<Word> choices, patterns;
    std::vector<abi::Statement> statements;

    // Moves it all into the story's tables.
    void finish(Word action);

private:
    ir::Block& block() { return blocks_[static_cast<std::size_t>(current_)]; }
    Word add_op(abi::OpKind kind, Word count, Word data, Word key);
    void end_block(const ir::Terminator& terminator);
    ir::OpId fault(abi::Fault fault);

    World& world_;
    Slots most_;
    std::vector<abi::Op> ops_;
    std::vector<abi::Operand> operands_;
    std::vector<abi::Region> regions_;
    std::vector<abi::Parameter> parameters_;
    std::vector<ir::Block> blocks_;
    std::vector<ir::Test> tests_;
    ir::BlockId current_{};
    Word run_ = kNone;  // The first op of the open run.
    bool op_is_due_ = false;
};

}  // namespace ssf::checking
