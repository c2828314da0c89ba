#pragma once

#include <ssf/game.h>

#include <string>
#include <vector>

#include "runtime/sdl/text/fonts.h"
#include "runtime/sdl/text/layout.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {

// Mounts `--assets`, else what lies beside the program. Returns a message if it cannot be read.
std::optional<std::string> mount_assets(AssetFiles& files, const std::string& flag, const std::string& program);

// The default theme, under the manifest's font, under theme.json, under the language's font and theme.json.
Theme load_theme(const AssetFiles& files, const Game& game, std::vector<std::string>& problems);

// Reports each font of the theme's that cannot be used.
void expect_fonts(const Theme& theme, Fonts& fonts);

}  // namespace ssf::sdl
