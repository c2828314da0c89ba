#include "runtime/core/machine/words.h"

#include <algorithm>
#include <utility>

#include "runtime/core/machine/data.h"
#include "runtime/value/formula.h"
#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

// What a message and a hole count for beside their words, so that empty ones cannot pile up without limit.
constexpr std::size_t kMessageBytes = 9, kHoleBytes = 4;

// Keeps the marks as they are.
void change_case(std::string_view marked, bool all, std::string& out) {
    bool done = false;
    for (Mark mark; !marked.empty();) {
        const std::string_view text = take_until_mark(marked, mark);
        const std::string upper = done ? "" : to_upper(text);
        out += done ? std::string(text) : all ? upper : capitalized(text);
        done = done || (!all && upper != to_lower(text));
        if (mark.letter != 0) append_mark(out, mark.letter, mark.argument);
    }
}

// Moves on to the start of that alternative, or of the last if there are too few; or with kNone, past them all.
void skip_alternatives(std::string_view& marked, Word count) {
    std::string_view rest = marked;
    Mark mark;
    for (std::size_t depth = 0; count > 0 && !rest.empty();) {
        take_until_mark(rest, mark);
        if (mark.letter == kChooseMark) ++depth;
        if (mark.letter == kChosenMark && depth-- == 0) break;
        if (mark.letter != kOrMark || depth > 0 || count == kNone) continue;
        marked = rest;
        --count;
    }
    if (count == kNone) marked = rest;
}

Word chosen_by(const Program& program, std::string_view formula, std::span<const Datum> holes, const State* state) {
    const double index = evaluate_formula(formula, [&](char source, std::size_t at) {
        if (source == 'h') return std::string(at < holes.size() ? holes[at].box.chars() : "");
        if (at >= program.story.variables.count) return std::string();
        const abi::Variable& row = program.story.variables[static_cast<Word>(at)];
        if (row.type == abi::type_id(abi::Type::text) || abi::is_composite(abi::kind_of(row.type)))
            return std::string();
        const bool started = state != nullptr && state->scalars.size() == program.story.header.scalars &&
                             state->boxes.size() == program.story.header.boxes;
        return print(program, row.type, started ? get(*state, row) : starting_value(program, row));
    });
    constexpr double kMostAlternatives = 1000;
    return index >= 0 && index < kMostAlternatives ? static_cast<Word>(index) : 0;
}

}  // namespace

Box message_words(abi::Str message) {
    Box words;
    Box::Contents& contents = words.edit();
    contents.message = message;
    contents.nested_bytes = kMessageBytes;
    return words;
}

void add_hole(Box& words, Box hole) {
    const bool is_message = hole.message() != kNone || !hole.items().empty();
    const Word depth = std::max(words.depth(), is_message ? hole.depth() + 1 : 0);
    if (depth > kDeepestText) {
        throw StoryError{"text is put inside other text more than " + std::to_string(kDeepestText) + " deep"};
    }
    const std::size_t bytes = hole.bytes() + (is_message ? 0 : 1);
    // Each hole costs a few bytes of its own, so a string of the longest length must still fit.
    if (words.bytes() + bytes > 2 * kLongestString) {
        throw StoryError{"this text is longer than " + std::to_string(kLongestString) + " bytes"};
    }
    if (words.height() > 0) words = {};
    Box::Contents& contents = words.edit();
    contents.depth = depth;
    contents.nested_bytes += kHoleBytes + bytes;
    contents.items.push_back({{}, std::move(hole)});
}

void render(const Program& program, const Box& words, const State* state, std::string& out) {
    if (words.message() != kNone)
        return render_template(program, program.str(program.translated(words.message())), words.items(), state, out);
    out += words.chars();
    for (const Datum& piece : words.items()) {
        if (out.size() <= 4 * kLongestString) render(program, piece.box, state, out);
    }
}

void render_template(const Program& program, std::string_view marked, std::span<const Datum> holes, const State* state,
                     std::string& out) {
    Mark mark;
    // A few bytes name a message of any length, so what they add up to needs a limit of its own.
    while (!marked.empty() && out.size() <= 4 * kLongestString) {
        out += take_until_mark(marked, mark);
        if (mark.letter == kHoleMark || mark.letter == kUpperHoleMark || mark.letter == kCapitalHoleMark) {
            const auto index = static_cast<std::size_t>(parse_int(mark.argument).value_or(-1));
            std::string cased;
            if (index < holes.size()) render(program, holes[index].box, state, mark.letter == kHoleMark ? out : cased);
            change_case(cased, mark.letter == kUpperHoleMark, out);
        } else if (mark.letter == kChooseMark || mark.letter == kOrMark) {
            skip_alternatives(marked, mark.letter == kOrMark ? kNone : chosen_by(program, mark.argument, holes, state));
        } else if (mark.letter != 0 && mark.letter != kChosenMark) {
            append_mark(out, mark.letter, mark.argument);
        }
    }
}

std::string_view render_message(const Program& program, abi::Str message, const State& state, std::string& scratch) {
    const abi::Str translated = program.translated(message);
    // Only a translator puts alternatives in a message with no holes.
    if (translated == message) return program.str(message);
    scratch.clear();
    render_template(program, program.str(translated), {}, &state, scratch);
    return scratch;
}

}  // namespace ssf::core
