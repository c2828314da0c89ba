#pragma once

#include <string>
#include <string_view>
#include <type_traits>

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
        : text_(program.story.text),
          first_(program.story.operands.rows + program.story.ops[frame.op].data),
          count_(program.story.ops[frame.op].count()),
          state_(&state),
          scalars_(task.scalars.data() + frame.scalars),
          strings_(task.strings.data() + frame.strings) {}

    Word count() const { return count_; }
    const abi::Operand& operator[](Word at) const { return first_[at]; }
    bool given(Word at) const { return at < count_ && first_[at].place() != abi::Place::absent; }
    Word row(Word at) const { return given(at) ? first_[at].low : kNone; }
    bool is_scalar(Word at) const { return abi::is_scalar(first_[at].type()); }
    abi::FullType type(Word at) const { return abi::full_type(first_[at].type(), first_[at].detail()); }

    Bank<Slot>& scalar_slot(Word at) const {
        const abi::Operand& one = first_[at];
        return one.place() == abi::Place::local ? scalars_[one.low] : state_->scalars[one.low];
    }
    Bank<std::string>& string_slot(Word at) const {
        const abi::Operand& one = first_[at];
        return one.place() == abi::Place::local ? strings_[one.low] : state_->strings[one.low];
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
        if (one.place() > abi::Place::constant) return string_slot(at);
        return {text_ + one.low, one.high};
    }
    // Anything that is not a scalar, as a slot would hold it.
    std::string held(Word at) const {
        const bool message = first_[at].type() == abi::Type::text && first_[at].place() == abi::Place::constant;
        return message ? message_words(first_[at].low) : std::string(chars(at));
    }
    Datum datum(Word at) const { return is_scalar(at) ? Datum{scalar(at)} : Datum{{}, held(at)}; }

    void put(Word at, Datum&& value) const {
        if (is_scalar(at)) {
            scalar_slot(at) = value.scalar;
        } else {
            string_slot(at) = std::move(value.chars);
        }
    }

private:
    const char* text_;
    const abi::Operand* first_;
    Word count_;
    Bank<State>* state_;
    Bank<Slot>* scalars_;
    Bank<std::string>* strings_;
};

using Operands = BasicOperands<true>;
using OperandsView = BasicOperands<false>;

// The operands of the op at which the main task stands.
inline OperandsView operands_at_pause(const Program& program, const State& state) {
    return {program, state, state.main(), state.main().frames.back()};
}

}  // namespace ssf::core
