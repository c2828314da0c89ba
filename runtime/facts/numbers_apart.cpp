#include "runtime/facts/numbers_apart.h"

#include <algorithm>
#include <numeric>

namespace ssf {
namespace {

constexpr std::size_t kMostSpans = 256;
constexpr std::int64_t kLargestModulus = 1 << 20;

using Span = NumbersApart::Span;

std::vector<Span>::const_iterator first_reaching(const std::vector<Span>& spans, std::int64_t value) {
    return std::partition_point(spans.begin(), spans.end(), [&](const Span& one) { return one.high < value; });
}

std::int64_t distance_modulo(std::int64_t from, std::int64_t to, std::int64_t modulus) {
    const std::uint64_t distance = static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
    return static_cast<std::int64_t>(distance % static_cast<std::uint64_t>(modulus));
}

}  // namespace

void NumbersApart::add(Span span) {
    const auto first = first_reaching(spans, span.low == kLowest ? kLowest : span.low - 1);
    auto last = first;
    for (; last != spans.end() && (span.high == kHighest || last->low <= span.high + 1); ++last) {
        span = {std::min(span.low, last->low), std::max(span.high, last->high)};
    }
    spans.insert(spans.erase(first, last), span);
    if (spans.size() > kMostSpans) spans = {{spans.front().low, spans.back().high}};
}

void NumbersApart::add(const NumbersApart& other) {
    for (const Span& span : other.spans) add(span);
    if (other.modulus > kLargestModulus || std::lcm(modulus, other.modulus) > kLargestModulus || is_all()) {
        *this = all();
    } else {
        modulus = std::lcm(modulus, other.modulus);
    }
}

std::int64_t NumbersApart::canonical(std::int64_t value) const {
    if (spans.empty()) return (value % modulus + modulus) % modulus;
    const auto above = first_reaching(spans, value);
    if (above != spans.end() && above->low <= value) return value;
    if (above == spans.begin()) return above->low - 1 - distance_modulo(value, above->low - 1, modulus);
    const std::int64_t gap = std::prev(above)->high + 1;
    return gap + distance_modulo(gap, value, modulus);
}

bool NumbersApart::each_sort(Span within, std::size_t most, std::vector<std::int64_t>& out) const {
    // Of the gap below every span, the top is taken, so that the ints are ones that a story might meet.
    std::int64_t value = within.low;
    if (value == kLowest) value = spans.empty() ? 0 : std::max(spans[0].low, kLowest + modulus) - modulus;
    std::int64_t taken_from_gap = 0;
    for (std::size_t count = 0; count < most; ++count) {
        out.push_back(value);
        if (value >= within.high) return true;
        const auto above = first_reaching(spans, value);
        taken_from_gap = above != spans.end() && above->low <= value ? 0 : taken_from_gap + 1;
        if (taken_from_gap < modulus) {
            ++value;
        } else if (above != spans.end() && above->low <= within.high) {
            value = above->low;
        } else {
            return true;
        }
    }
    return false;
}

}  // namespace ssf
