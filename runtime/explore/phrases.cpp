// Making up lines from a pattern's shape.

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "runtime/explore/shape.h"
#include "runtime/match/match.h"
#include "runtime/match/normalize.h"
#include "runtime/value/limits.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostExamples = 4;
constexpr std::size_t kMostCounts = 8;

// Between two digits, since a line is trimmed.
std::optional<match::Pattern> character_pattern(const Shape& character) {
    auto compiled = match::Pattern::compile("0(?:" + character.source + ")0");
    auto* pattern = std::get_if<match::Pattern>(&compiled);
    return pattern != nullptr ? std::optional(std::move(*pattern)) : std::nullopt;
}

bool fits(const std::optional<match::Pattern>& pattern, char32_t candidate, match::Fit fit) {
    if (!pattern || (candidate >= 0xD800 && candidate <= 0xDFFF) || candidate > 0x10FFFF || candidate < ' ')
        return false;
    match::Line line('0' + match::encode(candidate) + '0');
    return pattern->match(line, fit).has_value();
}

class PhraseMaker {
public:
    PhraseMaker(const Shape& whole, Alphabet& alphabet, std::size_t most, const Fillings& fillings)
        : whole_(whole), alphabet_(alphabet), most_(most), fillings_(fillings) {}

    Phrases make() {
        Texts all = of(whole_);
        return {std::move(all), exhaustive_};
    }

private:
    using Texts = std::vector<std::string>;

    Texts of(const Shape& shape) {
        switch (shape.kind) {
            case Shape::Kind::character:
                exhaustive_ = exhaustive_ && shape.closed;
                return alphabet_.examples(shape);
            case Shape::Kind::group:
                return fillings_.contains(shape.name) ? Texts{fillings_.at(shape.name)} : of(shape.parts[0]);
            case Shape::Kind::reference:
                return referred_to(shape.name);
            case Shape::Kind::repeat:
                return repeats(shape);
            case Shape::Kind::alternatives: {
                std::vector<Texts> lists;
                for (const Shape& part : shape.parts) lists.push_back(of(part));
                return interleave(lists);
            }
            case Shape::Kind::sequence:
                break;
        }
        Texts texts = {""};
        for (const Shape& part : shape.parts) texts = product(texts, of(part));
        return texts;
    }

    Texts referred_to(const std::string& name) {
        const Shape* group = find_group(whole_, name);
        if (group == nullptr || std::exchange(in_reference_, true)) return {""};
        Texts texts = of(*group);
        in_reference_ = false;
        return texts;
    }

    Texts repeats(const Shape& shape) {
        const Texts once = of(shape.parts[0]);
        const bool all_counts = shape.most - shape.least <= kMostCounts;
        exhaustive_ = exhaustive_ && all_counts;
        std::vector<Texts> lists;
        Texts texts = {""};
        for (std::size_t count = 0; count <= std::min(kLongestTypedLine, all_counts ? shape.most : shape.least + 2);
             ++count) {
            if (count > 0) texts = product(texts, once);
            if (count >= shape.least) lists.push_back(texts);
        }
        return interleave(lists);
    }

    // One from each list in turn, so that a cut leaves some of each.
    Texts interleave(const std::vector<Texts>& lists) {
        Texts texts;
        std::unordered_set<std::string_view> seen;
        for (std::size_t at = 0, left = 1; std::exchange(left, 0) > 0; ++at) {
            for (const Texts& list : lists) {
                if (at >= list.size()) continue;
                ++left;
                if (seen.insert(list[at]).second) texts.push_back(list[at]);
            }
        }
        exhaustive_ = exhaustive_ && texts.size() <= most_;
        texts.resize(std::min(texts.size(), most_));
        return texts;
    }

    // By diagonals, for the same reason.
    Texts product(const Texts& heads, const Texts& tails) {
        const std::size_t longer = std::max(heads.size(), tails.size());
        const std::size_t all = heads.size() * tails.size();
        exhaustive_ = exhaustive_ && all <= most_;
        Texts texts;
        for (std::size_t at = 0; at < std::min(all, most_); ++at) {
            const std::size_t along = at % longer, across = along + at / longer;
            const bool heads_lead = heads.size() == longer;
            std::string text =
                heads[heads_lead ? along : across % heads.size()] + tails[heads_lead ? across % tails.size() : along];
            if (text.size() <= 4 * kLongestTypedLine) texts.push_back(std::move(text));
        }
        return texts;
    }

    const Shape& whole_;
    Alphabet& alphabet_;
    const std::size_t most_;
    const Fillings& fillings_;
    bool exhaustive_ = true;
    bool in_reference_ = false;
};

}  // namespace

std::u32string_view Alphabet::stock() {
    return U"x1 -abcdefghijklmnopqrstuvwyz234567890_!\"#$%&'()*+,./:;<=>?@[\\]^`{|}~éжλ字あア한ش٤אกक—§→";
}

bool Alphabet::takes(const Shape& character, char32_t candidate, match::Fit fit) {
    const auto [known, added] = taken_.try_emplace({character.source, candidate, fit});
    if (added) known->second = fits(pattern_of(character), candidate, fit);
    return known->second;
}

const std::optional<match::Pattern>& Alphabet::pattern_of(const Shape& character) {
    const auto [known, added] = patterns_.try_emplace(character.source);
    if (added) known->second = character_pattern(character);
    return known->second;
}

const std::vector<std::string>& Alphabet::examples(const Shape& character) {
    const auto [known, added] = examples_.try_emplace(character.source);
    std::vector<std::string>& found = known->second;
    if (!added) return found;
    if (character.closed) {
        for (const char32_t one : character.named) found.push_back(match::encode(one));
        return found;
    }
    for (const char32_t one : std::u32string(stock()) + character.named) {
        if (found.size() < kMostExamples && takes(character, one)) found.push_back(match::encode(one));
    }
    // A script that the stock lacks.
    for (char32_t one = 0xA1; found.empty() && one < 0x20000; ++one) {
        if (fits(pattern_of(character), one, match::Fit::exact)) found.push_back(match::encode(one));
    }
    return found;
}

Phrases phrases_of(const Shape& shape, Alphabet& alphabet, std::size_t most, const Fillings& fillings) {
    return PhraseMaker(shape, alphabet, most, fillings).make();
}

}  // namespace ssf::explore
