#pragma once

#include <ssf/flags.h>

#include <string>

#include "compiler/driver/compile.h"

namespace ssf::driver {

// A save of the first pause at or after `place`, which is FILE:LINE, on a route that the explorer finds.
// Throws std::runtime_error if the call is wrong, and Exit, having said why, if there is no route.
std::string save_at(const StoryOptions& options, const abi::Story& story, const PlayerFlags& flags,
                    const std::string& place);

}  // namespace ssf::driver
