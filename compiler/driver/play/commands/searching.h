#pragma once

// What `ssfc explore` and `ssfc graph` have in common.

#include "compiler/driver/command_line.h"
#include "compiler/ir/ir.h"
#include "compiler/tools/guide/guide.h"
#include "runtime/explore/explore.h"

namespace ssf::driver {

void declare_limits(CommandLine& line, explore::Limits& limits);
// Throws std::runtime_error if a limit makes no sense.
void check_limits(const explore::Limits& limits);
// Shows progress on a terminal. The study is of the same story, before it was made playable.
explore::Report search_story(const abi::Story& story, const Study& study, explore::Options options);

}  // namespace ssf::driver
