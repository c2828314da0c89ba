#include <fmt/core.h>
#include <ssf/game.h>

#include <algorithm>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/commands/commands.h"
#include "compiler/driver/play/commands/patch_report.h"
#include "compiler/driver/play/commands/searching.h"
#include "compiler/driver/play/playable.h"

namespace ssf::driver {
namespace {

std::vector<std::string> saves_at(const std::string& path) {
    if (!std::filesystem::exists(path)) throw std::runtime_error(fmt::format("there is nothing at `{}`", path));
    if (!std::filesystem::is_directory(path)) return {path};
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (!hidden && !entry.is_directory() && entry.path().extension() == ".save")
            files.push_back(entry.path().generic_string());
    }
    if (files.empty()) throw std::runtime_error(fmt::format("there is no .save file in `{}`", path));
    std::ranges::sort(files);
    return files;
}

// Prints the outcome, and returns whether the player keeps their place.
bool report_load(const abi::Story& story, const std::string& file) {
    // Its storage is in memory, so nothing is written beside the saves.
    Game game(story);
    try {
        const LoadResult result = game.load_from_bytes(read_file(file));
        const Place place = game.pause()->place;
        fmt::print("{:11}{}, at {}:{}\n", to_string(result.outcome), file, place.file, place.line);
        for (const std::string& notice : result.notices) fmt::print("{:11}{}\n", "", notice);
        for (const LoadResult::Change& change : result.changes) fmt::print("{:11}{}\n", "", to_string(change));
        return result.outcome != LoadResult::Outcome::rewound;
    } catch (const std::runtime_error& error) {
        fmt::print("{:11}{}\n{:11}{}\n", "refused", file, "", error.what());
        return false;
    }
}

}  // namespace

int saves_command(CommandLine& line) {
    StoryOptions story;
    std::vector<std::string> paths, files;
    std::string old_story;
    explore::Limits limits;
    story.declare(line);
    line.option("SAVES", "", paths, "Saves made by earlier versions, or folders of them");
    line.option("--from", "OLD_STORY", old_story, "Make the saves instead, at every pause of that earlier version");
    declare_limits(line, limits);
    line.parse();

    if (paths.empty() == old_story.empty())
        throw std::runtime_error("name some saves, or else an earlier version with `--from`");
    if (!old_story.empty()) return report_patch(story, old_story, limits);
    for (const std::string& path : paths) std::ranges::move(saves_at(path), std::back_inserter(files));
    const Playable playable = make_playable(*compile_or_exit(story).story);
    const auto kept = std::ranges::count_if(files, [&](const auto& file) { return report_load(*playable, file); });
    fmt::print("{} of {} kept their place\n", kept, files.size());
    return kept == std::ssize(files) ? kFine : kStoryIsWrong;
}

}  // namespace ssf::driver
