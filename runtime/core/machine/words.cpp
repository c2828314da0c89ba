#include "runtime/core/machine/words.h"

#include <algorithm>
#include <cstring>

#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"

// The layout: kPlainWords and marked text; or kMessageWords, the message, the depth, and each hole after its size.

namespace ssf::core {
namespace {

constexpr char kPlainWords = 'p';
constexpr char kMessageWords = 'm';
constexpr std::size_t kDepthAt = 1 + sizeof(Word);
constexpr std::size_t kHolesAt = kDepthAt + sizeof(Word);

void append_word(std::string& out, Word word) { out.append(reinterpret_cast<const char*>(&word), sizeof word); }

Word word_at(std::string_view bytes, std::size_t at) {
    Word word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    return word;
}

}  // namespace

std::string plain_words(std::string_view marked) { return std::string(1, kPlainWords).append(marked); }

std::string message_words(abi::Str message) {
    std::string words(1, kMessageWords);
    append_word(words, message);
    append_word(words, 0);
    return words;
}

void add_hole(std::string& words, std::string_view hole) {
    const Word depth =
        std::max(word_at(words, kDepthAt), hole.starts_with(kMessageWords) ? word_at(hole, kDepthAt) + 1 : 0);
    if (depth > kDeepestText) {
        throw StoryError{"text is put inside other text more than " + std::to_string(kDeepestText) + " deep"};
    }
    // Each hole costs a few bytes of its own, so a string of the longest length must still fit.
    if (words.size() + hole.size() > 2 * kLongestString) {
        throw StoryError{"this text is longer than " + std::to_string(kLongestString) + " bytes"};
    }
    std::memcpy(words.data() + kDepthAt, &depth, sizeof depth);
    append_word(words, static_cast<Word>(hole.size()));
    words += hole;
}

WordsParts parts_of(std::string_view words) {
    WordsParts parts;
    if (words.starts_with(kPlainWords)) parts.plain = words.substr(1);
    if (!words.starts_with(kMessageWords)) return parts;
    parts.message = word_at(words, 1);
    for (std::size_t at = kHolesAt; at < words.size(); at += sizeof(Word) + parts.holes.back().size()) {
        parts.holes.push_back(words.substr(at + sizeof(Word), word_at(words, at)));
    }
    return parts;
}

void render(const Program& program, std::string_view words, std::string& out) {
    const WordsParts parts = parts_of(words);
    if (parts.message == kNone) {
        out += parts.plain;
    } else {
        render_template(program, program.str(program.translated(parts.message)), parts.holes, out);
    }
}

void render_template(const Program& program, std::string_view marked, const std::vector<std::string_view>& holes,
                     std::string& out) {
    Mark mark;
    // A few bytes name a message of any length, so what they add up to needs a limit of its own.
    while (!marked.empty() && out.size() <= 4 * kLongestString) {
        out += take_until_mark(marked, mark);
        if (mark.letter == kHoleMark) {
            const auto index = static_cast<std::size_t>(parse_int(mark.argument).value_or(-1));
            if (index < holes.size()) render(program, holes[index], out);
        } else if (mark.letter != 0) {
            ((out += kMarkBegin) += mark.letter).append(mark.argument) += kMarkEnd;
        }
    }
}

}  // namespace ssf::core
