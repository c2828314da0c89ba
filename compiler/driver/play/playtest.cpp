#include "compiler/driver/play/playtest.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace ssf::driver {
namespace {

std::string save_of(Game& game) { return game.started() ? game.save_to_bytes() : ""; }

// A load's own notices speak to a player of a save.
std::vector<std::string> reload_notices(const LoadResult& result) {
    std::vector<std::string> notices;
    if (result.outcome == LoadResult::Outcome::rewound) {
        notices.emplace_back("This version leads elsewhere, so play goes on from an earlier pause.");
    } else if (result.outcome == LoadResult::Outcome::checkpoint || result.outcome == LoadResult::Outcome::restored) {
        notices.emplace_back("Same place, with the values from before the edit. Restart to play the new route.");
    }
    for (const LoadResult::Change& change : result.changes) {
        const bool matters =
            result.outcome != LoadResult::Outcome::rewound && result.outcome != LoadResult::Outcome::recomputed;
        if (matters && change.kind == LoadResult::Change::Kind::lost) notices.push_back(to_string(change));
    }
    return notices;
}

}  // namespace

Playtest::Playtest(StoryOptions options, Backend backend) : live_(std::move(options), backend) {
    LiveStory::Version version = live_.read();
    std::fputs(version.diagnostics.c_str(), stderr);
    if (!version.story) throw Exit{kStoryIsWrong};
    playing_ = std::move(version.story);
}

LoadResult Playtest::switch_to(Theatre& theatre, Playable story, std::string_view save) {
    LoadResult result = theatre.replace(*story, save);
    // Only now, so that the JIT could share the old story's code with the new one.
    playing_ = std::move(story);
    return result;
}

std::optional<LoadResult> Playtest::reload(Theatre& theatre) {
    Game& game = theatre.game();
    // A save ends the act, which a version with errors should not do.
    std::string place;
    LiveStory::Version version = live_.read([&] {
        if (!game.acting()) place = save_of(game);
    });
    theatre.show_diagnostics(version.diagnostics, !version.story);
    if (!version.story) return std::nullopt;

    if (place.empty()) place = save_of(game);
    const bool stood_still = !lost_place_.empty() && place == found_place_;
    LoadResult result = switch_to(theatre, std::move(version.story), place);
    if (stood_still) {
        result = theatre.game().reload_from_bytes(lost_place_);
        // It is exact only for the story of some edits ago.
        result.outcome = std::max(result.outcome, LoadResult::Outcome::recomputed);
    } else {
        lost_place_ = place;
    }
    if (result.outcome != LoadResult::Outcome::rewound) lost_place_.clear();
    result.notices = reload_notices(result);
    return result;
}

void Playtest::settle(Theatre& theatre) {
    if (!lost_place_.empty()) found_place_ = theatre.game().save_to_bytes();
}

std::string Playtest::add_statement(Theatre& theatre, std::string_view scene, std::string_view statement) {
    LiveStory::Statement added = live_.add(scene, statement);
    if (added.story) switch_to(theatre, std::move(added.story), save_of(theatre.game()));
    return added.action;
}

}  // namespace ssf::driver
