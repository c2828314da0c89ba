#pragma once

// What the subcommands that write C++ or a game have in common.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/compile.h"
#include "compiler/driver/players.h"
#include "compiler/tools/pack/assets.h"
#include "compiler/tools/pack/resources.h"

namespace ssf::driver {

// `assets` with the theme, fonts and each language's files. Says so and throws Exit if a theme is damaged.
pack::Names shipped_files(const StoryOptions& options, const std::vector<std::string>& assets);

// Makes `target` a folder of assets for a game built from this story.
void place_assets(const StoryOptions& options, const Compiled& compiled, const std::filesystem::path& target);

// The icon, title and version of `name`.exe.
pack::Resources windows_resources(const StoryOptions& options, const ir::Story& story, const std::string& name);

struct GameRecipe {
    std::string name;
    bool headless = false;
    std::vector<std::string> sources;
    std::vector<std::string> cxx_flags;
    std::string web_program;  // A .js that CMake built, for `pack`.

    void declare(CommandLine& line);
    // Takes the story's if the call gave no name. Throws unless the name is a plain file name.
    void settle_name(const StoryOptions& story);
    // With a target, against the libraries of its ready-made player; else against this system's.
    void build(const ir::Story& story, const std::filesystem::path& output, std::optional<Target> target = {}) const;
};

}  // namespace ssf::driver
