#include "compiler/driver/play/commands/start_at.h"

#include <fmt/core.h>
#include <ssf/player.h>

#include <algorithm>

#include "compiler/driver/play/commands/searching.h"
#include "runtime/core/host/lines.h"
#include "runtime/explore/explore.h"
#include "runtime/value/numbers.h"

namespace ssf::driver {
namespace {

// Those of the first line at or after the place that does anything that can be seen.
std::vector<abi::Word> ops_at(const StoryOptions& options, const abi::Story& story, const std::string& place) {
    const std::size_t colon = place.rfind(':');
    const auto wanted = colon == std::string::npos ? std::nullopt : parse_int(place.substr(colon + 1));
    if (!wanted || *wanted < 1) throw std::runtime_error(fmt::format("--at takes FILE:LINE, not `{}`", place));
    const std::filesystem::path file = place.substr(0, colon);
    std::map<abi::Str, bool> is_file;
    std::map<abi::Word, std::vector<abi::Word>> lines;
    core::each_statement(story, [&](const abi::Action& action, abi::Word op) {
        const auto [known, added] = is_file.try_emplace(action.file);
        if (std::error_code absent; added) {
            const std::filesystem::path own = options.folder() / (story.text + action.file);
            known->second = std::filesystem::equivalent(own, file, absent) ||
                            std::filesystem::equivalent(own, options.folder() / file, absent);
        }
        if (known->second && story.ops[op].line >= *wanted) lines[story.ops[op].line].push_back(op);
    });
    if (!lines.empty()) return lines.begin()->second;
    const bool found = std::ranges::any_of(is_file, [](const auto& one) { return one.second; });
    throw std::runtime_error(found ? fmt::format("nothing is played at or after {}", place)
                                   : fmt::format("the story plays nothing from a file `{}`", file.string()));
}

std::string follow(const abi::Story& story, const PlayerFlags& flags, const explore::Route& route,
                   const std::vector<abi::Word>& ops) {
    GameOptions settings;
    settings.seed = flags.seed.value_or(0);
    Game game(story, settings);
    std::vector<bool> reached(story.ops.count);
    game.record_coverage(&reached);
    game.force_draws(route.draws);
    PlayerFlags stepping;
    stepping.step = true;
    Player player(game, stepping, [](std::string_view) {});
    player.resume();
    explore::RouteFollower follower(route);
    while (std::ranges::none_of(ops, [&](abi::Word op) { return reached[op]; })) {
        if (follower.is_due(*game.pause()) && follower.done()) break;
        player.enter(follower.take(*game.pause()));
    }
    // An error is no place to save at, so the game starts at the pause before it.
    if (game.pause()->kind == Pause::Kind::error) game.back(1);
    return game.save_to_bytes();
}

}  // namespace

std::string save_at(const StoryOptions& options, const abi::Story& story, const PlayerFlags& flags,
                    const std::string& place) {
    if (!flags.start.empty() || !flags.set.empty()) {
        throw std::runtime_error(
            "--at finds a route from the story's own start, so it cannot go with --start or --set");
    }
    explore::Options search;
    search.stop_at = ops_at(options, story, place);
    const Compiled compiled = compile(options);
    if (!compiled.story || compiled.story->header.hash_low != story.header.hash_low ||
        compiled.story->ops.size() != story.ops.count) {
        throw std::runtime_error("the story changed while it was being read; try again");
    }
    const explore::Report report = search_story(story, study_of(*compiled.story), search);
    if (report.route_there) return follow(story, flags, *report.route_there, search.stop_at);
    fmt::print(stderr, "ssfc: error: {} {}\n    `--start SCENE` and `--set NAME=VALUE` start anywhere\n",
               report.complete() ? "no playthrough reaches" : "a search that was not complete found no route to",
               place);
    throw Exit{kStoryIsWrong};
}

}  // namespace ssf::driver
