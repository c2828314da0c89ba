#pragma once

// Ops that work out a value.

#include <algorithm>
#include <cmath>

#include "runtime/core/machine/context.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core::handlers {

inline void run(Context& context, const Operands& operands, const op::Move& move) {
    Box& target = operands.box_slot(move.target);
    if (move.value.constant() && move.value.kind() == abi::Type::string) {
        target.assign(operands.chars(move.value));
    } else {
        target = operands.box(move.value);
    }
    context.spend(target.price());
}

inline void run(Context& context, const Operands& operands, const op::Format& format) {
    std::string& out = context.scratch;
    out.clear();
    for (const abi::Operand& part : format.parts) {
        // A constant string need not be boxed to be printed.
        if (part.kind() == abi::Type::string) {
            out += operands.chars(part);
        } else {
            print(context.program, part.type(), operands.datum(part), out);
        }
        require_string_fits(out.size());
    }
    operands.box_slot(format.result).assign(out);
    context.spend(kOpSteps * (1 + format.parts.size()) + out.size());
}

inline void run(Context& context, const Operands& operands, const op::Append& append) {
    std::string& out = operands.box_slot(append.target).edit().chars;
    const std::string_view more = operands.chars(append.more);
    require_string_fits((out += more).size());
    context.charge(2 * kOpSteps + more.size());
}

inline void run(Context& context, const Operands& operands, const op::Message& message) {
    Box words = operands.box(message.message);
    for (const abi::Operand& hole : message.holes) {
        const bool as_it_is = hole.kind() == abi::Type::text || hole.kind() == abi::Type::string;
        add_hole(words, as_it_is ? operands.box(hole) : Box(print(context.program, hole.type(), operands.datum(hole))));
    }
    context.charge(kDrawSteps * (2 + message.holes.size()) + words.bytes());
    operands.box_slot(message.result) = std::move(words);
}

inline void run(Context& context, const Operands& operands, const op::Plain& plain) {
    context.spend((operands.box_slot(plain.result) = operands.box(plain.string)).bytes());
}

inline void run(Context& context, const Operands& operands, const op::Compare& sides) {
    const Datum left = operands.datum(sides.left), right = operands.datum(sides.right);
    context.charge(std::min(left.box.bytes(), right.box.bytes()) / kBytesPerStep);
    operands.scalar_slot(sides.sign).i = compare(context.program.story, sides.left.type(), left, right);
}

inline void run(Context& context, const Operands& operands, const op::Lower& lower) {
    Box& result = operands.box_slot(lower.result);
    result.assign(to_lower(operands.chars(lower.string)));
    require_string_fits(result.bytes());
    context.spend(kOpSteps * result.bytes());
}

inline void run(Context& context, const Operands& operands, const op::Length& length) {
    const std::string_view string = operands.chars(length.string);
    context.charge(string.size() / kBytesPerStep);
    operands.scalar_slot(length.result).i = static_cast<std::int64_t>(count_characters(string));
}

inline std::int64_t whole_number(double real) {
    if (const auto whole = truncate(real)) return *whole;
    throw StoryError{"the number is too large for an int (overflow)"};
}

inline std::int64_t whole_number(std::string_view text) {
    if (const auto whole = parse_int(text)) return *whole;
    std::string_view rest = text;
    for (int shown = 0; shown < 40 && !rest.empty(); ++shown) take_character(rest);
    throw StoryError{'"' + std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…") +
                     "\" is not a whole number that an int can hold"};
}

inline void run(Context& context, const Operands& operands, const op::ToInt& to_int) {
    if (to_int.value.kind() == abi::Type::real) {
        operands.scalar_slot(to_int.result).i = whole_number(operands.scalar(to_int.value).f);
        return;
    }
    const std::string_view text = operands.chars(to_int.value);
    context.charge(kOpSteps * text.size());
    operands.scalar_slot(to_int.result).i = whole_number(text);
}

inline void run(Context& context, const Operands& operands, const op::Remainder& remainder) {
    const double by = operands.scalar(remainder.right).f;
    if (by == 0) context.fail(abi::Fault::division_by_zero);
    context.charge(kDrawSteps);
    operands.scalar_slot(remainder.result).f = std::fmod(operands.scalar(remainder.left).f, by);
}

inline void run(Context& context, const Operands& operands, const op::Visits& visits) {
    operands.scalar_slot(visits.result).i = context.state.visits[visits.scene.row()];
}

inline void run(Context& context, const Operands&, const op::Recall& recall) {
    context.charge(kDrawSteps);
    context.outside.recall(recall.variable.row());
}

inline void run(Context& context, const Operands&, const op::Remember& remember) {
    context.charge(kCommandSteps);
    context.outside.remember(remember.variable.row());
}

}  // namespace ssf::core::handlers
