#pragma once

// What `ssfc explore` and `ssfc graph` have in common.

#include "compiler/driver/command_line.h"
#include "runtime/explore/explore.h"

namespace ssf::driver {

void declare_limits(CommandLine& line, explore::Limits& limits);
// Shows progress on a terminal. Throws std::runtime_error if a limit makes no sense.
explore::Report search_story(const abi::Story& story, const Facts& facts, explore::Options options);

}  // namespace ssf::driver
