#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compiler/base/diagnostics.h"

namespace ssf {

inline constexpr std::string_view kManifestName = "manifest.smf";

// Names are relative to the story's folder, with `/`, in byte order.
struct StoryFiles {
    std::vector<std::string> scripts;
    std::vector<std::string> assets;
    std::vector<std::string> player_files;
    std::vector<std::string> maps;
    std::string manifest;  // Empty when there is none.
};

// Lists a story's folder, or one script and the assets beside it. Reads no file.
StoryFiles list_story(const std::filesystem::path& story, Diagnostics& diagnostics);

// Whether a story would read the file of this relative name as a script, an asset or its manifest.
bool is_script(std::string_view name);
bool is_asset(std::string_view name);
bool is_manifest(std::string_view name);
// Whether it is theme.json, or a language's.
bool is_theme(std::string_view name);

// The folder that holds graphics/ and audio/. Empty for a script in the working folder.
std::filesystem::path story_folder(const std::filesystem::path& story);

}  // namespace ssf
