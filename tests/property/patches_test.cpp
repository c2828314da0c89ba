// Saves through one patch after another, against an oracle that knows which statement is which.

#include <algorithm>
#include <catch2/catch.hpp>
#include <functional>
#include <map>

#include "tests/property/draft.h"
#include "tests/support/seeds.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

using Outcome = LoadResult::Outcome;

struct Release {
    explicit Release(const Draft& draft) : version(draft.print()), story(compile_story(version.text)) {}

    // The statement of a pause; 0 for the prompt and the end.
    Draft::Id id_of(const Pause& pause) const {
        return pause.kind == Pause::Kind::prompt || pause.is_over() ? 0 : version.at_line.at(pause.place.line);
    }
    std::pair<Draft::Id, std::string> decision_of(const Pause& pause) const {
        const Draft::Id id = id_of(pause);
        return {id, pause.kind == Pause::Kind::choice ? std::to_string(version.options.at({id, pause.answer}))
                                                      : pause.answer};
    }
    std::map<Draft::Id, Value> draws_of(const Game& game) const {
        std::map<Draft::Id, Value> draws;
        for (const auto& [id, name] : version.draws) draws[id] = game.get(name).value();
        return draws;
    }

    Draft::Version version;
    StoryPointer story;
};

// What really happened to one player, over every version.
struct Past {
    struct Moment {
        Draft::Id id;
        std::size_t decisions;
        Value day;
        std::map<Draft::Id, Value> draws;
    };
    std::vector<Moment> moments;
    std::vector<std::pair<Draft::Id, std::string>> decisions;
    std::vector<std::string> state;
    std::string save;
};

void play_on(const Release& release, Game& game, Past& past, std::size_t pauses, Dice& dice) {
    for (game.finish_act();; game.finish_act()) {
        Pause pause = *game.pause();
        REQUIRE(pause.kind != Pause::Kind::error);
        past.moments.push_back({release.id_of(pause), past.decisions.size(), game.get("day").value(), {}});
        // No rewind within the limit can reach the earlier ones.
        if (pauses < 40 || pause.needs_decision()) past.moments.back().draws = release.draws_of(game);
        if (pauses-- == 0 || pause.is_over()) break;
        if (!pause.needs_decision()) {
            game.advance();
            continue;
        }
        const std::size_t option = dice.below(std::max<std::size_t>(1, pause.options.size()));
        pause.answer = pause.kind == Pause::Kind::choice ? pause.options[option].label.plain()
                       : pause.kind == Pause::Kind::ask  ? "name " + std::to_string(dice.below(1000))
                       : dice.one_in(3)                  ? "go"
                                                         : "look";
        REQUIRE((pause.kind == Pause::Kind::choice ? game.choose(option) : game.type(pause.answer)));
        past.decisions.push_back(release.decision_of(pause));
    }
    past.moments.back().draws = release.draws_of(game);
    past.state = game.describe();
    past.save = game.save_to_bytes();
}

void require_no_false_past(const Release& release, const Game& game, const Past& past, bool rewound) {
    std::vector<Pause> passed = game.backlog(100'000);
    passed.pop_back();
    auto made = past.decisions.begin();
    for (const Pause& pause : passed) {
        if (!pause.needs_decision()) continue;
        CAPTURE(pause.place.line, pause.answer);
        made = std::find(made, past.decisions.end(), release.decision_of(pause));
        REQUIRE(made++ != past.decisions.end());
    }
    if (rewound) return;
    // A draw that the route now passes by is 0. One that the player never came to may be new.
    const auto& drawn = past.moments.back().draws;
    for (const auto& [id, value] : release.draws_of(game)) {
        const Value zero = std::int64_t{0};
        const bool known = drawn.contains(id) && drawn.at(id) != zero && value != zero;
        CAPTURE(id);
        // `=` may have become `+=`, in a loop.
        if (known && release.version.text.find(release.version.draws.at(id) + " += ") == std::string::npos)
            REQUIRE(value == drawn.at(id));
    }
}

// Two equal lines with nothing between are one place to a player.
bool is_same_place(const Draft::Version& version, Draft::Id a, Draft::Id b) {
    if (a == b || !version.runs.contains(a) || !version.runs.contains(b)) return a == b;
    return version.runs.at(a) != 0 && version.runs.at(a) == version.runs.at(b) &&
           version.words.at(a) == version.words.at(b);
}

// Takes the past back to where the load left the game.
void require_place_kept(const Release& release, const Game& game, Past& past, bool rewound) {
    const Draft::Id saved = past.moments.back().id, here = release.id_of(*game.pause());
    const bool exists = saved == 0 || release.version.words.contains(saved);
    CAPTURE(saved, here, exists, game.pause()->place.line);
    if (!rewound && exists) {
        REQUIRE(is_same_place(release.version, saved, here));
        return void(past.moments.pop_back());
    }
    const auto back = std::find_if(past.moments.rbegin(), past.moments.rend(), [&](const Past::Moment& one) {
        return is_same_place(release.version, one.id, here);
    });
    // A new question is no recorded pause, and comes straight after the last decision.
    const std::size_t lost = back != past.moments.rend() ? back - past.moments.rbegin() : 0;
    if (exists) REQUIRE((lost <= 20 && (back != past.moments.rend() || game.pause()->needs_decision())));
    past.moments.resize(past.moments.size() - 1 - lost);
}

using Check = std::function<void(const Release&, const Game&, const LoadResult&, Past&)>;

// Players at many stages of the story save, load in the next version, play on a little, and save again.
void through_patches(std::uint64_t seed, const std::function<std::string(Draft&)>& patch, const Check& check) {
    constexpr std::size_t kPlayers = 10, kPatches = 4;
    Draft draft(seed);
    Dice dice(seed);
    Release release(draft);
    std::vector<Past> pasts(kPlayers);
    for (Past& past : pasts) {
        Game game(*release.story);
        game.start(dice.below(1000));
        play_on(release, game, past, dice.below(400), dice);
    }
    for (std::size_t round = 0; round < kPatches; ++round) {
        const std::string edits = patch(draft);
        const Release before = std::exchange(release, Release(draft));
        for (std::size_t player = 0; player < kPlayers; ++player) {
            Past& past = pasts[player];
            Game game(*release.story);
            const LoadResult result = game.load_from_bytes(past.save);
            CAPTURE(seed, round, player, edits, to_string(result.outcome), result.obstacle.line);
            try {
                check(release, game, result, past);
            } catch (...) {
                WARN("Before:\n" << before.version.text << "After:\n" << release.version.text);
                throw;
            }
            play_on(release, game, past, dice.below(25), dice);
        }
    }
}

}  // namespace

TEST_CASE("A patch that changes only words keeps every place and value") {
    const Check check = [](const Release& release, const Game& game, const LoadResult& result, Past& past) {
        REQUIRE(result.outcome == Outcome::recomputed);
        REQUIRE(result.changes.empty());
        REQUIRE(release.id_of(*game.pause()) == past.moments.back().id);
        REQUIRE(game.describe() == past.state);
        REQUIRE(game.pause()->number + 1 == std::ssize(past.moments));
        require_no_false_past(release, game, past, false);
        past.moments.pop_back();
    };
    for (const std::uint64_t seed : seeds(4))
        through_patches(
            seed, [](Draft& draft) { return draft.reword(); }, check);
}

TEST_CASE("No other patch gives a false past, or costs a save whose place exists more than 20 pauses") {
    std::map<Outcome, int> outcomes;
    const Check check = [&](const Release& release, const Game& game, const LoadResult& result, Past& past) {
        const bool rewound = result.outcome == Outcome::rewound;
        ++outcomes[result.outcome];
        require_no_false_past(release, game, past, rewound);
        if (result.outcome == Outcome::restored) REQUIRE(game.get("day") == past.moments.back().day);
        const auto names_day = [](const LoadResult::Change& change) { return change.name == "day"; };
        REQUIRE(std::ranges::any_of(result.changes, names_day) == (game.get("day") != past.moments.back().day));
        require_place_kept(release, game, past, rewound);
    };
    const auto patch = [](Draft& draft) {
        std::string edits = draft.edit();
        for (int more = 0; more < 3; ++more) edits += ", " + draft.edit();
        return edits;
    };
    for (const std::uint64_t seed : seeds(6)) through_patches(seed, patch, check);
    // Restoring every time would be safe too, but would mend no old save.
    CHECK(outcomes[Outcome::recomputed] > outcomes[Outcome::restored] / 2);
    CHECK(outcomes[Outcome::restored] > 0);
}

}  // namespace ssf::testing
