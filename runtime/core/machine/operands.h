#pragma once

#include <string_view>
#include <type_traits>
#include <utility>

#include "runtime/core/machine/data.h"

namespace ssf::core {

// Reads and writes operands as one frame sees them. `Writable` is false for a state that is only looked at.
// Good until the task's banks grow.
template <bool Writable>
class BasicOperands {
    template <class T>
    using Bank = std::conditional_t<Writable, T, const T>;

public:
    BasicOperands(const Program& program, Bank<State>& state, Bank<Task>& task, const Frame& frame)
        : program_(&program),
          state_(&state),
          scalars_(task.scalars.data() + frame.scalars),
          boxes_(task.boxes.data() + frame.boxes) {}

    Bank<Slot>& scalar_slot(const abi::Operand& one) const {
        return one.place() == abi::Place::local ? scalars_[one.low] : state_->scalars[one.low];
    }
    Bank<Box>& box_slot(const abi::Operand& one) const {
        return one.place() == abi::Place::local ? boxes_[one.low] : state_->boxes[one.low];
    }

    // An operand that is absent reads as zero, or as empty.
    Slot scalar(const abi::Operand& one) const { return one.in_slot() ? scalar_slot(one) : Slot{one.bits()}; }
    std::int64_t integer(const abi::Operand& one) const { return scalar(one).i; }
    // Of a string, an image or a sound.
    std::string_view chars(const abi::Operand& one) const {
        return one.in_slot() ? box_slot(one).chars() : std::string_view(program_->story.text + one.low, one.high);
    }
    Box box(const abi::Operand& one) const { return one.in_slot() ? box_slot(one) : program_->constant(one); }
    const Box& composite(const abi::Operand& one) const {
        return one.in_slot() ? box_slot(one) : program_->composite(one);
    }
    Datum datum(const abi::Operand& one) const {
        return abi::is_scalar(one.kind()) ? Datum{scalar(one)} : Datum{{}, box(one)};
    }

    // kNone for narration.
    Word speaker(const op::Line& line) const {
        if (!line.who.given()) return line.character.row();
        const auto who = static_cast<std::uint64_t>(integer(line.who));
        return who < program_->story.characters.count ? static_cast<Word>(who) : kNone;
    }
    void put(const abi::Operand& one, Datum&& value) const {
        if (abi::is_scalar(one.kind())) {
            scalar_slot(one) = value.scalar;
        } else {
            box_slot(one) = std::move(value.box);
        }
    }

private:
    const Program* program_;
    Bank<State>* state_;
    Bank<Slot>* scalars_;
    Bank<Box>* boxes_;
};

using Operands = BasicOperands<true>;
using OperandsView = BasicOperands<false>;

// For the op at which the main task stands.
inline OperandsView operands_at_pause(const Program& program, const State& state) {
    return {program, state, state.main(), state.main().frames.back()};
}

}  // namespace ssf::core
