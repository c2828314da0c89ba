#pragma once

// How a story plays for someone who picks at random.

#include <array>
#include <map>

#include "runtime/explore/explore.h"

namespace ssf::explore {

// The least, the 10th percentile, the median, the 90th and the most.
using Spread = std::array<double, 5>;

struct Balance {
    struct Outcome {
        enum class Kind : std::uint8_t { ending, error, unfinished };
        Kind kind = Kind::ending;
        std::string name;  // The ending's.
        std::size_t plays = 0;
    };
    struct Number {
        struct Moment {
            std::int64_t decisions = 0;
            std::size_t plays = 0;  // That lasted so long.
            Spread spread{};
        };
        std::string name;
        std::vector<Moment> over_time{};
        Spread at_end{};
    };
    // An option whose choice was come to, but which could never be picked.
    struct Unaffordable {
        Place place;
        std::string conditions;
        std::size_t visits = 0;
    };

    std::size_t plays = 0;  // Fewer than were asked for if the time ran out.
    std::vector<Outcome> outcomes;
    Spread length{};                              // In decisions.
    std::map<std::int64_t, std::size_t> lengths;  // How many plays took each.
    std::vector<Number> numbers;                  // Those that ever changed.
    std::vector<Unaffordable> unaffordable;
};

// It is the same on every run, unless the time runs out.
Balance balance(const abi::Story& story, const Facts& facts, Guide& guide, std::size_t plays, double seconds);

}  // namespace ssf::explore
