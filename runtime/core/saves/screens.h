#pragma once

// Screens and presses, to a save and back.

#include "runtime/core/identity/describer.h"
#include "runtime/core/identity/finder.h"
#include "runtime/core/saves/save_file.h"
#include "runtime/core/screens/presses.h"

namespace ssf::core {

std::vector<SavedMount> saved_mounts(const Program& program, const Names& names, const std::vector<Mount>& mounts);
// Leaves out those that are gone, or whose arguments no longer fit.
std::vector<Mount> read_mounts(const Program& program, Names& names, const std::vector<SavedMount>& saved);

SavedPress saved_press(const Program& program, const Names& names, Describer& describer, const Answer& answer);
// In the story that it was made in.
Answer read_press(const Program& program, Names& names, const SavedAnswer& saved, Word option);
// In one that has changed. Nothing if that control is gone.
std::optional<Answer> find_press(Program& program, Names& names, Finder& finder, const SavedAnswer& saved, Word option);

// A replay leaves view state as it was at the last press, and the player may have changed it since.
void restore_view(const Program& program, Names& names, const Snapshot& saved, State& state);

}  // namespace ssf::core
