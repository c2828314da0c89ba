#pragma once

// The writer's statements and options that a search has not met.

#include <algorithm>
#include <vector>

#include "runtime/core/machine/program.h"
#include "runtime/facts/guide.h"

namespace ssf::explore {

struct Missed {
    enum class Kind : std::uint8_t { line, option, press, ending };
    Kind kind = Kind::line;
    Place place;
    std::vector<abi::Word> goals;  // `call_extern` makes copies of a statement, and one of them is enough.

    bool any_in(const Goals& some) const {
        return std::ranges::any_of(goals, [&](abi::Word goal) { return some[goal]; });
    }
};

// Empty unless the op is an `ending`. It may be any goal, or kNone.
std::string_view ending_name(const core::Program& program, abi::Word op);

// In the order of their places.
std::vector<Missed> missed_by(const core::Program& program, const Goals& met);

}  // namespace ssf::explore
