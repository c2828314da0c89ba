// Each instruction of the bytecode, and how it fits its action's ops.

#include <algorithm>
#include <vector>

#include "runtime/verify/subject.h"

namespace ssf::verifying {
namespace {

using bytecode::Instruction;
using bytecode::Opcode;

class LogicVerifier {
public:
    explicit LogicVerifier(Subject& subject) : subject_(subject), story_(subject.story), logic_(subject.logic) {}

    void verify(Word action) {
        action_ = &story_.actions[action];
        count_ = logic_.starts[action + 1] - logic_.starts[action];
        subject_.look_at(action, "instruction", 0);
        if (action_->broken != 0) return require(count_ == 0, "a broken action has logic");
        require(count_ > 0, "it has no block");
        find_stops();
        for (at_ = 0; at_ < count_; ++at_) {
            subject_.look_at(action, "instruction", at_);
            verify_instruction(logic_.instructions[logic_.starts[action] + at_]);
        }
        // A load can put a frame at any op, so this is asked even of those that nothing leads to.
        for (Word index = 0; index < action_->op_count; ++index) {
            subject_.look_at(action, "op", index);
            require(op_at(index).last() == (resumed_[index] != 0), "the wrong op is marked last");
        }
        require(leaves(action_->op_count - 1), "the last op does not leave the action");
    }

private:
    void require(bool holds, const char* breach) const { subject_.require(holds, breach); }
    const abi::Op& op_at(Word index) const { return story_.ops[action_->first_op + index]; }
    bool leaves(Word index) const { return op::traits_of(op_at(index).kind()).then == op::Then::leaves; }

    void find_stops() {
        resumed_.assign(action_->op_count, 0);
        stops_.resize(action_->op_count);
        for (Word index = action_->op_count, stop = kNone; index-- > 0;) {
            if (op_at(index).last() || leaves(index)) stop = index;
            stops_[index] = stop;
        }
    }

    void verify_value(Word value) const {
        const Word index = bytecode::index_of(value);
        switch (bytecode::place_of(value)) {
            case abi::Place::absent:
                subject_.fail("a value is missing");
            case abi::Place::constant:
                return require(index < logic_.constants.size(), "a row lies outside its table");
            case abi::Place::local:
                return subject_.require_slot(*action_, true, index);
            case abi::Place::variable:
                return subject_.require_slot(story_.header, true, index);
        }
    }

    void verify_fault(Word index, abi::Fault fault) const {
        require(index < action_->op_count && op_at(index).kind() == abi::OpKind::fail &&
                    op::Fail::unpack(op_at(index)).fault == fault,
                "a fault does not lead to its `fail`");
    }

    void verify_onward(Word target) const {
        require(target < count_, "it leads to no block");
        require(target > at_, "it loops without spending fuel");
    }

    void verify_run(const Instruction& run, bool finishes) {
        require(run.left < run.right && run.right <= action_->op_count, "its run lies outside the action");
        const Word stop = std::min(stops_[run.left], run.right - 1);
        const bool at_end = stop + 1 == run.right;
        require(op_at(stop).last() == (at_end && !finishes), "the wrong op is marked last");
        require(leaves(stop) == (at_end && finishes), "a run must finish just where an op leaves the action");
        if (!finishes) resumed_[stop] = 1;
    }

    void verify_instruction(const Instruction& one) {
        switch (one.opcode) {
            case Opcode::divide:
            case Opcode::remainder:
            case Opcode::divide_real:
                verify_fault(one.other + 1, abi::Fault::division_by_zero);
                [[fallthrough]];
            case Opcode::add:
            case Opcode::subtract:
            case Opcode::multiply:
            case Opcode::add_real:
            case Opcode::subtract_real:
            case Opcode::multiply_real:
                verify_fault(one.other, abi::Fault::overflow);
                verify_value(one.right);
                [[fallthrough]];
            case Opcode::copy:
            case Opcode::to_float:
                require(bytecode::place_of(one.target) != abi::Place::constant, "it writes to a constant");
                verify_value(one.target);
                verify_value(one.left);
                return verify_onward(at_ + 1);
            case Opcode::equal:
            case Opcode::less:
            case Opcode::less_equal:
            case Opcode::equal_real:
            case Opcode::less_real:
            case Opcode::less_equal_real:
                verify_value(one.left);
                verify_value(one.right);
                verify_onward(one.other);
                [[fallthrough]];
            case Opcode::jump:
                return verify_onward(one.target);
            case Opcode::repeat:
                require(one.target < count_, "it leads to no block");
                require(one.left > 0, "it loops without spending fuel");
                return verify_fault(one.other, abi::Fault::endless_loop);
            case Opcode::run:
                verify_run(one, false);
                return verify_onward(one.target);
            case Opcode::finish:
                return verify_run(one, true);
        }
        subject_.fail("no instruction has its opcode");
    }

    Subject& subject_;
    const abi::Story& story_;
    const bytecode::Logic& logic_;
    // Of the action at hand.
    const abi::Action* action_ = nullptr;
    Word count_ = 0, at_ = 0;
    std::vector<Word> stops_;  // For each op, the one at which the runtime stops if it starts there; or kNone.
    std::vector<std::uint8_t> resumed_;  // Whether logic goes on after it.
};

}  // namespace

void verify_logic(Subject& subject) {
    const std::vector<Word>& starts = subject.logic.starts;
    subject.look_at("starts", 0);
    subject.require(starts.size() == std::uint64_t{subject.story.actions.count} + 1 && std::ranges::is_sorted(starts) &&
                        starts.back() == subject.logic.instructions.size(),
                    "the actions do not share out the instructions");
    LogicVerifier verifier(subject);
    for (Word action = 0; action < subject.story.actions.count; ++action) verifier.verify(action);
}

}  // namespace ssf::verifying
