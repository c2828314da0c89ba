#pragma once

#include <span>

#include "runtime/core/identity/finder.h"
#include "runtime/core/saves/snapshot.h"

namespace ssf::core {

// Gives the main task of `state` the saved frames, with their locals. A passage that has moved into an action of its
// own gains a frame, and one that has moved out loses it. False if the pause or a call on the way to it is gone.
bool read_call_stack(Program& program, Names& names, Finder& finder, std::span<const SavedFrame> frames, State& state);

}  // namespace ssf::core
