#pragma once

// How `ssfc pack` makes the executable for a target.

#include <string>
#include <vector>

#include "compiler/driver/commands/output.h"
#include "compiler/tools/pack/release.h"

namespace ssf::driver {

// `targets` are as --target gave them. Throws std::runtime_error if one has no player, or cannot take the game's name.
std::vector<pack::Platform> platforms_for(const std::vector<std::string>& targets, const GameRecipe& recipe,
                                          const StoryOptions& options, const ir::Story& story);

}  // namespace ssf::driver
