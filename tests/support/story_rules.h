#pragma once

// The grammar of random stories. `@rule` in a pattern is one of that rule's productions; alone on a line it is a
// list of them. `@id` is the statement's own number, `@local` an int in scope, and `@here`, `@next` and `@earlier`
// are scenes. A `let n@id` puts that int in scope for the rest of its pattern.

#include <cstdint>
#include <span>
#include <string_view>

namespace ssf::testing {

struct Production {
    enum class Needs : std::uint8_t { nothing, room, calls, externs, errors, races, presses };
    std::string_view rules;  // Separated by spaces.
    std::size_t weight;
    std::string_view pattern;
    Needs needs = Needs::nothing;  // `room` is for those that nest.
};

std::span<const Production> productions();
std::string_view shared_pattern();
std::string_view scene_pattern(bool last);

}  // namespace ssf::testing
