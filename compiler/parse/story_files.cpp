#include "compiler/parse/story_files.h"

#include <fmt/core.h>

#include <algorithm>

namespace ssf {
namespace {

namespace fs = std::filesystem;

bool equals_in_any_case(std::string_view text, std::string_view lower) {
    return std::equal(text.begin(), text.end(), lower.begin(), lower.end(), [](char a, char b) {
        return (a >= 'A' && a <= 'Z' ? static_cast<char>(a - 'A' + 'a') : a) == b;
    });
}

bool is_tiled_map(std::string_view name) {
    const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
    return name.starts_with("maps/") &&
           (equals_in_any_case(extension, ".tmx") || equals_in_any_case(extension, ".tmj"));
}

class Walk {
public:
    Walk(StoryFiles& files, Diagnostics& diagnostics, bool scripts)
        : files_(files), diagnostics_(diagnostics), scripts_(scripts) {}

    void enter(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        // Links are followed, as writers share art that way, but never round in a circle.
        const fs::path real = fs::canonical(folder, error);
        if (std::find(open_.begin(), open_.end(), real) != open_.end()) return;
        open_.push_back(real);
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            visit(*entry, prefix);
        }
        open_.pop_back();
        if (!error) return;
        diagnostics_.error(Kind{"unreadable-file"}, {},
                           fmt::format("cannot read `{}`: {}", folder.generic_string(), error.message()));
    }

private:
    void visit(const fs::directory_entry& entry, const std::string& prefix) {
        const std::string leaf = entry.path().filename().string();
        if (leaf.starts_with('.')) return;
        std::string name = prefix + leaf;
        std::error_code error;
        const bool folder = entry.is_directory(error);
        if (folder) name += '/';
        const bool asset = is_asset(name);
        const bool for_player = name.starts_with("fonts/") || name.starts_with("lang/") || is_theme(name);
        if (folder) {
            if (scripts_ || asset || for_player || name.starts_with("maps/")) enter(entry.path(), name);
        } else if (scripts_ && is_script(name)) {
            files_.scripts.push_back(std::move(name));
        } else if (scripts_ && is_manifest(name)) {
            files_.manifest = std::max(files_.manifest, name);
        } else if (asset && entry.is_regular_file(error)) {
            files_.assets.push_back(std::move(name));
        } else if (is_tiled_map(name) && entry.is_regular_file(error)) {
            files_.maps.push_back(std::move(name));
        } else if (for_player && prefix != "lang/" && entry.is_regular_file(error)) {
            files_.player_files.push_back(std::move(name));
        }
    }

    StoryFiles& files_;
    Diagnostics& diagnostics_;
    bool scripts_;
    std::vector<fs::path> open_;
};

}  // namespace

bool is_script(std::string_view name) {
    const bool hidden = name.starts_with('.') || name.find("/.") != std::string_view::npos;
    return !hidden && name.size() > 4 && equals_in_any_case(name.substr(name.size() - 4), ".ssf");
}

bool is_asset(std::string_view name) {
    return name.starts_with("graphics/") || name.starts_with("audio/") || name.starts_with("video/");
}

bool is_manifest(std::string_view name) { return equals_in_any_case(name, kManifestName); }

bool is_theme(std::string_view name) {
    return name.substr(name.starts_with("lang/") ? name.find('/', 5) + 1 : 0) == "theme.json";
}

fs::path story_folder(const fs::path& story) {
    std::error_code error;
    return fs::is_directory(story, error) ? story : story.parent_path();
}

StoryFiles list_story(const fs::path& story, Diagnostics& diagnostics) {
    StoryFiles files;
    const fs::path folder = story_folder(story);
    const bool single = folder != story;
    if (single) files.scripts.push_back(story.filename().string());
    std::error_code error;
    if (!single || fs::exists(story, error)) Walk(files, diagnostics, !single).enter(folder.empty() ? "." : folder, "");
    std::sort(files.scripts.begin(), files.scripts.end());
    std::sort(files.assets.begin(), files.assets.end());
    std::sort(files.player_files.begin(), files.player_files.end());
    std::sort(files.maps.begin(), files.maps.end());
    return files;
}

}  // namespace ssf
