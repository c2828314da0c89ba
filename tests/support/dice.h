#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>

namespace ssf::testing {

// Seeded chance that is the same everywhere, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t count) { return static_cast<std::size_t>(engine_() % count); }
    bool one_in(std::size_t count) { return below(count) == 0; }
    template <class Range>
    auto& pick(Range& range) {
        return range[below(std::size(range))];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace ssf::testing
