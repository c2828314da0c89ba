#pragma once

#include <ssf/flags.h>

#include <functional>
#include <string>

namespace ssf {

// All of a ready-made player's `main`: plays the story that `ssfc pack` put after this program, or gives `refuse` the
// reason why not, which has already been printed.
int play_own_story(int argc, char** argv, const std::function<int(const abi::Story&, const PlayerFlags&)>& play,
                   const std::function<void(const std::string&, const PlayerFlags&)>& refuse = {});

}  // namespace ssf
