#pragma once

#include <filesystem>

#include "compiler/driver/compile.h"

namespace ssf::driver {

// Throws if writing `output` would replace the story's own work, as a slip such as `-o story.ssf` would.
void guard_story(const std::filesystem::path& output);

// Makes `target` a folder of assets for a game built from this story.
void place_assets(const StoryOptions& options, const Compiled& compiled, const std::filesystem::path& target);

}  // namespace ssf::driver
