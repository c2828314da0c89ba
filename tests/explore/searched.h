#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/explore/explore.h"
#include "tests/support/stories.h"

namespace ssf::testing {

// A story and its report. Making one checks that every route in the report replays and shows what it is said to.
struct Searched {
    explicit Searched(std::string_view text, explore::Limits limits = {.states = 4000, .seconds = 600});

    // Each as `KIND LINE`, joined by commas.
    std::string findings() const;
    // Of the shortest route to an ending, joined by commas; or `unreachable` or `unknown`.
    std::string inputs_to(std::string_view ending) const;

    StoryPointer story;
    explore::Report report;
};

}  // namespace ssf::testing
