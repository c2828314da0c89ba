#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ssf {

// Which ints a story can tell apart. Each one inside a span is unlike any other. Two outside are alike if no span
// lies between them and they leave the same remainder.
struct NumbersApart {
    static constexpr std::int64_t kLowest = std::numeric_limits<std::int64_t>::min();
    static constexpr std::int64_t kHighest = std::numeric_limits<std::int64_t>::max();

    struct Span {
        std::int64_t low, high;  // Both included.

        bool operator==(const Span&) const = default;
    };
    std::vector<Span> spans;  // Sorted, with gaps between them.
    std::int64_t modulus = 1;

    static NumbersApart all() { return {{{kLowest, kHighest}}, 1}; }
    bool is_all() const { return spans.size() == 1 && spans[0] == Span{kLowest, kHighest}; }
    bool operator==(const NumbersApart&) const = default;

    // These only ever tell more ints apart, and may tell more than was asked in order to stay small.
    void add(Span span);
    void add(const NumbersApart& other);

    // The same int for all that are alike.
    std::int64_t canonical(std::int64_t value) const;
    // Appends one of each sort within the span, in order. False, with only some appended, if there are over `most`.
    bool each_sort(Span within, std::size_t most, std::vector<std::int64_t>& out) const;
};

}  // namespace ssf
