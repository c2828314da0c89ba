#pragma once

// The files that go with a game. Names are relative to the story's folder, with `/`.

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace ssf::pack {

using Names = std::set<std::string>;

// The files below `folder`/`part`, or that file itself. Hidden ones are left out.
Names files_under(const std::filesystem::path& folder, const std::string& part);

// `assets`, with what the player reads by itself: themes and what they name, fonts, and each language's own files.
Names with_player_files(const std::filesystem::path& folder, const std::vector<std::string>& assets);

// Brings `target` up to date. Of the files there it removes only those that it copied before.
void copy_assets(const std::filesystem::path& folder, const Names& names, const std::filesystem::path& target);

}  // namespace ssf::pack
