#include "compiler/driver/play/patch_trial.h"

#include <fmt/core.h>
#include <ssf/player.h>

#include <algorithm>
#include <set>

#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::driver {
namespace {

using Outcome = LoadResult::Outcome;

// The share of their groups of three characters that two texts have in common.
double overlap(std::string_view a, std::string_view b) {
    const auto groups = [](std::string_view text) {
        std::set<std::u32string> found;
        const std::string lower = to_lower(text) + ' ';
        std::u32string group = U"  ";
        for (std::string_view rest = lower; !rest.empty();) {
            group = group.substr(group.size() - 2) + take_character(rest);
            found.insert(group);
        }
        return found;
    };
    if (a == b) return 1;
    const std::set<std::u32string> first = groups(a), second = groups(b);
    const auto shared = std::ranges::count_if(first, [&](const auto& group) { return second.contains(group); });
    return 2.0 * static_cast<double>(shared) / static_cast<double>(first.size() + second.size());
}

// Nothing unless a plain line follows with nothing between.
std::optional<std::string> skim_one(Game& game) {
    std::optional<std::string> words;
    game.skim(1, [&](std::string_view /*speaker*/, std::string_view text) { words = Text{std::string(text)}.plain(); });
    return words;
}

}  // namespace

void PatchTrial::play(const explore::Route& route) {
    // Past its last input, an endless route has nothing new to show.
    constexpr int kEndlessPauses = 50;
    Game old(old_story_);
    old.force_draws(route.draws);
    PlayerFlags flags;
    flags.step = true;
    Player player(old, flags, [](std::string_view /*printed*/) {});
    player.resume();
    std::uint64_t way = 0;
    std::size_t draws = 0;
    explore::RouteFollower follower(route);
    bool after_decision = false;
    for (int spare = kEndlessPauses; spare > 0 && old.pause()->kind != Pause::Kind::error;) {
        for (; draws < route.draws.size() - old.forced_draws().size(); ++draws)
            way = hash_bytes(std::to_string(route.draws[draws]), way + 1);
        if (tried_.insert(way + static_cast<std::uint64_t>(old.pause()->number)).second) try_save(old, after_decision);
        after_decision = follower.is_due(*old.pause());
        if (old.pause()->is_over() || (after_decision && follower.done())) return;
        const std::string input = follower.take(*old.pause());
        if (after_decision) way = hash_bytes(input, way);
        player.enter(input);
        spare -= route.endless && follower.done() ? 1 : 0;
    }
}

void PatchTrial::try_save(Game& old, bool after_decision) {
    for (bool again = true; again; after_decision = false) {
        const LoadResult result = loaded_.load_from_bytes(old.save_to_bytes());
        if (after_decision && result.outcome != Outcome::rewound && result.outcome != Outcome::restored)
            note_rewording(old);
        // A save at the next of a run of lines that both stories have would load the same way, which spares making it.
        std::optional<std::string> was, now;
        do {
            const Place place = loaded_.pause()->place, made_at = old.pause()->place;
            ++outcomes_[result.outcome];
            if (result.outcome == Outcome::rewound) return note(Finding::Kind::lost_place, place, made_at);
            if (result.outcome == Outcome::checkpoint || result.outcome == Outcome::restored)
                note(Finding::Kind::not_replayed, result.obstacle.file.empty() ? place : result.obstacle, made_at,
                     {{}, result.obstacle.file.empty() ? "values" : ""});
            for (const LoadResult::Change& change : result.changes) {
                const bool lost = change.kind == LoadResult::Change::Kind::lost;
                note(lost ? Finding::Kind::lost_value : Finding::Kind::changed_value, place, made_at, change);
            }
            last_place_ = place;
            was = skim_one(old);
            now = was ? skim_one(loaded_) : std::nullopt;
        } while (was && now && overlap(*was, *now) >= 0.8);
        again = was.has_value();
    }
}

void PatchTrial::note_rewording(const Game& old) {
    constexpr std::size_t kLookBack = 10;
    constexpr double kWhollyDifferent = 0.25;
    // Up to the last decision.
    const auto question_of = [&](const Game& game) {
        std::vector<Pause> pauses = game.backlog(kLookBack);
        do pauses.pop_back();
        while (!pauses.empty() && !pauses.back().needs_decision());
        return pauses;
    };
    const std::vector<Pause> was = question_of(old), now = question_of(loaded_);
    if (was.empty() || now.empty() || (was.back().kind != Pause::Kind::choice && was.back().kind != Pause::Kind::ask))
        return;
    const auto report = [&](std::string what, const std::string& before, const std::string& after) {
        note(Finding::Kind::reworded, now.back().place, was.back().place, {{}, std::move(what), before, after});
    };
    if (overlap(was.back().answer, now.back().answer) < kWhollyDifferent)
        report("option", was.back().answer, now.back().answer);
    const auto words = [](const std::vector<Pause>& pauses) {
        return pauses[pauses.size() - (pauses.back().text.empty() && pauses.size() > 1 ? 2 : 1)].text.plain();
    };
    const std::string asked = words(was);
    const auto is_alike = [&](const Pause& one) { return overlap(asked, one.text.plain()) >= kWhollyDifferent; };
    const bool has_own = !was.back().text.empty() && !now.back().text.empty();
    if (!asked.empty() && !words(now).empty() &&
        (has_own ? !is_alike(now.back()) : std::ranges::none_of(now, is_alike)))
        report("question", asked, words(now));
}

void PatchTrial::note(Finding::Kind kind, Place place, Place made_at, const LoadResult::Change& change) {
    // A value is one finding however many pauses it shows at.
    const bool by_name = !change.name.empty() && kind != Finding::Kind::reworded;
    const std::string key = by_name ? change.name : fmt::format("{}:{} {}", place.file, place.line, change.was);
    const auto [entry, added] = known_.try_emplace({kind, key}, findings_.size());
    if (added) findings_.push_back({kind, place, last_place_, made_at, change});
    ++findings_[entry->second].saves;
}

}  // namespace ssf::driver
