#pragma once

#include <ssf/flags.h>

#include <optional>

#include "compiler/driver/compile.h"
#include "compiler/driver/play/playtest.h"
#include "compiler/driver/play/watcher.h"

namespace ssf::driver {

// Plays in a window, with the console, and returns the exit status. Nothing, having said why, if
// there can be no window.
std::optional<int> run_in_window(const StoryOptions& story, Playtest& playtest, Watcher& watcher, PlayerFlags flags,
                                 const std::string& save);

}  // namespace ssf::driver
