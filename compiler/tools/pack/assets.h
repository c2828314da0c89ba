#pragma once

// The files that go with a game. Names are relative to the story's folder, with `/`.

#include <filesystem>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::pack {

using Names = std::set<std::string>;

// The story is wrong, rather than the call or the system.
struct StoryFault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Those that some system allows in no file's name.
inline constexpr std::string_view kNotInFileNames = R"(/\:*?"<>|)";

// Whether a name is relative and has no `..`.
bool stays_inside(const std::filesystem::path& name);

// The files below `folder`/`part`, or that file itself. Hidden ones are left out.
Names files_under(const std::filesystem::path& folder, const std::string& part);

// `assets`, with what the player reads by itself: themes and what they name, fonts, and each language's own files.
Names with_player_files(const std::filesystem::path& folder, const std::vector<std::string>& assets);

// Sets `value` if that theme file is there and has the key, such as `fonts.text`.
void apply_theme_string(const std::filesystem::path& theme, std::string_view key, std::string& value);

// The line under the title in the story's theme.json; empty if there is none.
std::string theme_subtitle(const std::filesystem::path& folder);

// Brings `target` up to date. Of the files there it removes only those that it copied before.
void copy_assets(const std::filesystem::path& folder, const Names& names, const std::filesystem::path& target);

}  // namespace ssf::pack
