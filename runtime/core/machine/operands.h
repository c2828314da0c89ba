#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/program.h"
#include "runtime/core/machine/words.h"

namespace ssf::core {

// An op's operands, as a frame sees them. `Writable` is false for a state that is only looked at.
template <bool Writable>
class BasicOperands {
    template <class T>
    using Bank = std::conditional_t<Writable, T, const T>;

public:
    BasicOperands(const Program& program, Bank<State>& state, Bank<Task>& task, const Frame& frame)
        : story_(&program.story),
          first_(program.story.operands.rows + program.story.ops[frame.op].data),
          count_(program.story.ops[frame.op].count()),
          state_(&state),
          scalars_(task.scalars.data() + frame.scalars),
          boxes_(task.boxes.data() + frame.boxes) {}

    Word count() const { return count_; }
    const abi::Operand& operator[](Word at) const { return first_[at]; }
    bool given(Word at) const { return at < count_ && first_[at].place() != abi::Place::absent; }
    Word row(Word at) const { return given(at) ? first_[at].low : kNone; }
    bool is_scalar(Word at) const { return abi::is_scalar(first_[at].kind()); }
    abi::TypeId type(Word at) const { return first_[at].type(); }

    Bank<Slot>& scalar_slot(Word at) const {
        const abi::Operand& one = first_[at];
        return one.place() == abi::Place::local ? scalars_[one.low] : state_->scalars[one.low];
    }
    Bank<Box>& box_slot(Word at) const {
        const abi::Operand& one = first_[at];
        return one.place() == abi::Place::local ? boxes_[one.low] : state_->boxes[one.low];
    }

    Slot scalar(Word at) const {
        const abi::Operand& one = first_[at];
        if (one.place() > abi::Place::constant) return scalar_slot(at);
        return {.i = static_cast<std::int64_t>(std::uint64_t{one.high} << 32U | one.low)};
    }
    std::int64_t integer(Word at) const { return scalar(at).i; }
    // A string, an image or a sound; empty if it is absent.
    std::string_view chars(Word at) const {
        const abi::Operand& one = first_[at];
        if (one.in_slot()) return box_slot(at).chars();
        return {story_->text + one.low, one.high};
    }
    // Anything that is not a scalar, as a slot would hold it.
    Box held(Word at) const {
        const abi::Operand& one = first_[at];
        return one.in_slot() ? box_slot(at) : constant_box(*story_, one.kind(), one);
    }
    Datum datum(Word at) const { return is_scalar(at) ? Datum{scalar(at)} : Datum{{}, held(at)}; }

    void put(Word at, Datum&& value) const {
        if (is_scalar(at)) {
            scalar_slot(at) = value.scalar;
        } else {
            box_slot(at) = std::move(value.box);
        }
    }

private:
    const abi::Story* story_;
    const abi::Operand* first_;
    Word count_;
    Bank<State>* state_;
    Bank<Slot>* scalars_;
    Bank<Box>* boxes_;
};

using Operands = BasicOperands<true>;
using OperandsView = BasicOperands<false>;

// The operands of the op at which the main task stands.
inline OperandsView operands_at_pause(const Program& program, const State& state) {
    return {program, state, state.main(), state.main().frames.back()};
}

}  // namespace ssf::core
