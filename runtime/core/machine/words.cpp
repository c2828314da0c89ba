#include "runtime/core/machine/words.h"

#include <algorithm>
#include <utility>

#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"

namespace ssf::core {
namespace {

// What a message and a hole count for beside their words, so that empty ones cannot pile up without limit.
constexpr std::size_t kMessageBytes = 9, kHoleBytes = 4;

}  // namespace

Box message_words(abi::Str message) {
    Box words;
    Box::Contents& contents = words.edit();
    contents.message = message;
    contents.nested_bytes = kMessageBytes;
    return words;
}

void add_hole(Box& words, Box hole) {
    const bool is_message = hole.message() != kNone;
    const Word depth = std::max(words.depth(), is_message ? hole.depth() + 1 : 0);
    if (depth > kDeepestText) {
        throw StoryError{"text is put inside other text more than " + std::to_string(kDeepestText) + " deep"};
    }
    const std::size_t bytes = hole.bytes() + (is_message ? 0 : 1);
    // Each hole costs a few bytes of its own, so a string of the longest length must still fit.
    if (words.bytes() + bytes > 2 * kLongestString) {
        throw StoryError{"this text is longer than " + std::to_string(kLongestString) + " bytes"};
    }
    Box::Contents& contents = words.edit();
    contents.depth = depth;
    contents.nested_bytes += kHoleBytes + bytes;
    contents.items.push_back({{}, std::move(hole)});
}

void render(const Program& program, const Box& words, std::string& out) {
    if (words.message() == kNone) {
        out += words.chars();
    } else {
        render_template(program, program.str(program.translated(words.message())), words.items(), out);
    }
}

void render_template(const Program& program, std::string_view marked, std::span<const Datum> holes, std::string& out) {
    Mark mark;
    // A few bytes name a message of any length, so what they add up to needs a limit of its own.
    while (!marked.empty() && out.size() <= 4 * kLongestString) {
        out += take_until_mark(marked, mark);
        if (mark.letter == kHoleMark) {
            const auto index = static_cast<std::size_t>(parse_int(mark.argument).value_or(-1));
            if (index < holes.size()) render(program, holes[index].box, out);
        } else if (mark.letter != 0) {
            ((out += kMarkBegin) += mark.letter).append(mark.argument) += kMarkEnd;
        }
    }
}

}  // namespace ssf::core
