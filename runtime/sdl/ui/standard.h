#pragma once

#include <ssf/abi.h>

// stdlib/screens/, which the build compiles.
namespace ssf_player_screens {
extern const ssf::abi::Story story;
}  // namespace ssf_player_screens
