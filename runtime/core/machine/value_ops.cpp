// Ops that work out a value.

#include <algorithm>
#include <cmath>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/machine.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

void check_length(const std::string& string) {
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
        if (operands.is_scalar(at)) {
            append_scalar(program_, operands.type(at), operands.scalar(at), out);
        } else {
            out += operands.chars(at);
        }
        check_length(out);
    }
    fuel_ -= kOpSteps * operands.count() + size_of(out) - before;
}

void Machine::make_message(const Operands& operands) {
    std::string words = message_words(operands[1].low);
    for (Word at = 2; at < operands.count(); ++at) {
        if (operands[at].type() == abi::Type::text) {
            add_hole(words, operands.held(at));
        } else {
            add_hole(words, plain_words(print(program_, operands.type(at), operands.datum(at))));
        }
    }
    fuel_ -= kDrawSteps * operands.count() + size_of(words);
    operands.string_slot(0) = std::move(words);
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
            if (operands[1].type() == abi::Type::text) {
                operands.string_slot(0) = operands.held(1);
            } else {
                operands.string_slot(0) = operands.chars(1);
            }
            return spend(size_of(operands.string_slot(0)));
        case OpKind::format:
            scratch_.clear();
            append_values(operands, scratch_);
            operands.string_slot(0).swap(scratch_);
            return spend(0);
        case OpKind::append:
            return append_values(operands, operands.string_slot(0));
        case OpKind::message:
            return make_message(operands);
        case OpKind::plain:
            operands.string_slot(0) = plain_words(operands.chars(1));
            return spend(size_of(operands.string_slot(0)));
        case OpKind::compare:
            fuel_ -= std::min(size_of(operands.chars(1)), size_of(operands.chars(2))) / kBytesPerStep;
            operands.scalar_slot(0).i = std::clamp(operands.chars(1).compare(operands.chars(2)), -1, 1);
            return;
        case OpKind::lower:
            operands.string_slot(0) = to_lower(operands.chars(1));
            check_length(operands.string_slot(0));
            return spend(kOpSteps * size_of(operands.string_slot(0)));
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
