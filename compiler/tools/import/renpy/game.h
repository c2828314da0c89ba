#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "compiler/tools/import/imported.h"

namespace ssf::import::renpy {

// Imports a game whose scripts have been read: their bytes, by their paths from `folder`, with `/`. Throws BadInput.
Imported import_game(const std::filesystem::path& folder, const std::map<std::string, std::string>& sources);

}  // namespace ssf::import::renpy
