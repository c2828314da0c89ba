#include "runtime/explore/string_sorts.h"

#include <utf8proc.h>

#include <algorithm>

#include "runtime/explore/runner.h"
#include "runtime/match/normalize.h"
#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostSorts = 200;
constexpr std::size_t kWidestPadding = 10;

bool add_numbers(const Interest& interest, std::vector<std::string>& out) {
    std::vector<std::int64_t> numbers;
    const bool all = interest.number->each_sort({NumbersApart::kLowest, NumbersApart::kHighest}, kMostSorts, numbers);
    if (!all) numbers = sample_numbers(interest, NumbersApart::kLowest, NumbersApart::kHighest);
    for (const std::int64_t number : numbers) {
        out.push_back(std::to_string(number));
        // For a pattern that wants so many digits.
        while (number >= 0 && out.back().size() < kWidestPadding) out.push_back('0' + out.back());
    }
    out.emplace_back(kTooManyDigits);
    return all;
}

bool add_lengths(const Interest& interest, std::vector<std::string>& out) {
    std::vector<std::int64_t> lengths;
    const bool all = interest.length->each_sort({0, kLongestTypedLine}, kMostSorts, lengths);
    if (!all) lengths = sample_numbers(interest, 0, kMostSorts);
    for (const std::int64_t length : lengths) {
        for (const char filler : {'x', '1'}) out.emplace_back(static_cast<std::size_t>(length), filler);
    }
    return all;
}

std::string to_upper(std::string_view text) {
    std::string upper;
    while (!text.empty()) {
        upper +=
            match::encode(static_cast<char32_t>(utf8proc_toupper(static_cast<std::int32_t>(take_character(text)))));
    }
    return upper;
}

}  // namespace

std::set<std::string> respellings(const std::string& line) {
    std::string curly;
    for (const char byte : line) curly += byte == '\'' ? std::string("’") : std::string(1, byte);
    std::set<std::string> others = {to_upper(line), match::normal_form(line, match::Fit::loose), curly};
    others.erase(line);
    return others;
}

bool strings_for(const Interest& interest, const std::vector<std::string>& hints, std::vector<std::string>& out) {
    // No story is likely to compare a line with both.
    out = {"something", "xyzzy"};
    for (const auto* words : {&interest.words, &interest.lower_words}) {
        out.insert(out.end(), words->begin(), words->end());
        for (const std::string& word : *words) out.insert(out.end(), {to_lower(word), to_upper(word)});
    }
    if (depends_on_state(interest)) out.insert(out.end(), hints.begin(), hints.end());
    for (const std::int64_t hint : interest.whole ? interest.hints : std::vector<std::int64_t>()) {
        out.push_back(std::to_string(hint));
    }
    const bool all_numbers = !interest.number || add_numbers(interest, out);
    const bool all_lengths = !interest.length || add_lengths(interest, out);
    return all_numbers && all_lengths && has_one_facet(interest);
}

bool depends_on_state(const Interest& interest) {
    const auto is_range = [](const NumbersApart::Span& span) { return span.low != span.high; };
    return interest.whole || (interest.number && std::ranges::any_of(interest.number->spans, is_range));
}

bool has_one_facet(const Interest& interest) {
    const bool has_words = !interest.words.empty() || !interest.lower_words.empty();
    return !interest.whole && !(interest.number && (interest.length || has_words));
}

bool is_word_of(const Interest& interest, const std::string& value) {
    return std::ranges::binary_search(interest.words, to_nfc(value)) ||
           std::ranges::binary_search(interest.lower_words, to_nfc(to_lower(value)));
}

std::string sort_of(const Interest& interest, const std::string& value) {
    if (interest.whole || std::ranges::binary_search(interest.words, to_nfc(value))) return '=' + value;
    if (is_word_of(interest, value)) return '~' + to_lower(value);
    std::string sort = "?";
    if (interest.length) {
        sort += std::to_string(interest.length->canonical(static_cast<std::int64_t>(count_characters(value))));
    }
    if (const auto number = interest.number ? parse_int(value) : std::nullopt) {
        sort += '#' + std::to_string(interest.number->canonical(*number));
    }
    return sort;
}

}  // namespace ssf::explore
