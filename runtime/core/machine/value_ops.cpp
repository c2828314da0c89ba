// Ops that work out a value.

#include <algorithm>
#include <cmath>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/machine.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

void check_length(std::string_view string) {
    if (string.size() <= kLongestString) return;
    throw StoryError{"this string is longer than " + std::to_string(kLongestString) + " bytes"};
}

std::int64_t whole_number(const Operands& operands) {
    if (operands.is_scalar(1)) {
        if (const auto whole = truncate(operands.scalar(1).f)) return *whole;
        throw StoryError{"the number is too large for an int (overflow)"};
    }
    const std::string_view text = operands.chars(1);
    if (const auto whole = parse_int(text)) return *whole;
    std::string_view rest = text;
    for (int shown = 0; shown < 40 && !rest.empty(); ++shown) take_character(rest);
    throw StoryError{'"' + std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…") +
                     "\" is not a whole number that an int can hold"};
}

std::int64_t size_of(std::string_view chars) { return static_cast<std::int64_t>(chars.size()); }

}  // namespace

void Machine::append_values(const Operands& operands, std::string& out) {
    const std::int64_t before = size_of(out);
    for (Word at = 1; at < operands.count(); ++at) {
        if (operands[at].constant() && !operands.is_scalar(at)) {
            out += operands.chars(at);
        } else {
            print(program_, operands.type(at), operands.datum(at), out);
        }
        check_length(out);
    }
    fuel_ -= kOpSteps * operands.count() + size_of(out) - before;
}

void Machine::make_message(const Operands& operands) {
    Box words = message_words(operands[1].low);
    for (Word at = 2; at < operands.count(); ++at) {
        if (operands[at].kind() == abi::Type::text) {
            add_hole(words, operands.held(at));
        } else {
            add_hole(words, Box(print(program_, operands.type(at), operands.datum(at))));
        }
    }
    fuel_ -= kDrawSteps * operands.count() + static_cast<std::int64_t>(words.bytes());
    operands.box_slot(0) = std::move(words);
}

void Machine::draw(const Operands& operands) {
    const std::int64_t low = operands.integer(1);
    const std::int64_t high = operands.integer(2);
    if (low > high) {
        throw StoryError{"random(" + std::to_string(low) + ", " + std::to_string(high) +
                         ") has its first number above its second"};
    }
    fuel_ -= kDrawSteps;
    operands.scalar_slot(0).i = outside_.draw(operands.row(3), low, high);
}

void Machine::compute(abi::OpKind kind, const Operands& operands) {
    using abi::OpKind;
    switch (kind) {
        case OpKind::move:
        case OpKind::plain:
            operands.box_slot(0) = operands.held(1);
            return spend(static_cast<std::int64_t>(operands.box_slot(0).bytes()));
        case OpKind::format:
            scratch_.clear();
            append_values(operands, scratch_);
            operands.box_slot(0).assign(scratch_);
            return spend(0);
        case OpKind::append:
            return append_values(operands, operands.box_slot(0).edit().chars);
        case OpKind::message:
            return make_message(operands);
        case OpKind::compare:
            fuel_ -= std::min(size_of(operands.chars(1)), size_of(operands.chars(2))) / kBytesPerStep;
            operands.scalar_slot(0).i = compare(operands.type(1), operands.datum(1), operands.datum(2));
            return;
        case OpKind::lower:
            operands.box_slot(0).assign(to_lower(operands.chars(1)));
            check_length(operands.chars(0));
            return spend(kOpSteps * size_of(operands.chars(0)));
        case OpKind::length:
            fuel_ -= size_of(operands.chars(1)) / kBytesPerStep;
            operands.scalar_slot(0).i = static_cast<std::int64_t>(count_characters(operands.chars(1)));
            return;
        case OpKind::to_int:
            if (!operands.is_scalar(1)) fuel_ -= kOpSteps * size_of(operands.chars(1));
            operands.scalar_slot(0).i = whole_number(operands);
            return;
        case OpKind::remainder:
            if (operands.scalar(2).f == 0) throw_fault(abi::Fault::division_by_zero);
            fuel_ -= kDrawSteps;
            operands.scalar_slot(0).f = std::fmod(operands.scalar(1).f, operands.scalar(2).f);
            return;
        case OpKind::random:
            return draw(operands);
        case OpKind::visits:
            operands.scalar_slot(0).i = state_.visits[operands.row(1)];
            return;
        case OpKind::recall:
            fuel_ -= kDrawSteps;
            return outside_.recall(operands.row(0));
        case OpKind::remember:
            fuel_ -= kCommandSteps;
            return outside_.remember(operands.row(0));
        default:
            return;
    }
}

}  // namespace ssf::core
