// After a patch, a load is never silently elsewhere.

#include <algorithm>
#include <catch2/catch.hpp>
#include <map>

#include "tests/support/random_play.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

using Labels = std::vector<std::string>;

std::string label_of(const std::string& text) { return text.substr(0, text.find(' ')); }

// Names the statement that a pause stands at, in words that no edit changes.
std::string label_of(const Pause& pause) {
    if (!pause.text.empty()) return label_of(pause.text.plain());
    return "kind " + std::to_string(static_cast<int>(pause.kind)) + pause.name;
}

// Each decision as its question and answer. A Yes or No with no line of its own belongs to the line before.
Labels decisions_of(const Game& game) {
    Labels decisions;
    std::string last_line;
    std::vector<Pause> passed = game.backlog(100'000);
    passed.pop_back();
    for (const Pause& pause : passed) {
        if (!pause.text.empty()) last_line = label_of(pause);
        if (pause.kind != Pause::Kind::choice && pause.kind != Pause::Kind::ask) continue;
        // An option's label is its own, so it says what the question was.
        decisions.push_back((pause.answer.starts_with('O') ? "" : last_line + ": ") + label_of(pause.answer));
    }
    return decisions;
}

bool is_subsequence(const Labels& part, const Labels& whole) {
    auto at = whole.begin();
    return std::all_of(part.begin(), part.end(), [&](const std::string& label) {
        at = std::find(at, whole.end(), label);
        return at != whole.end() && (++at, true);
    });
}

struct Played {
    std::string save;
    Labels pauses, decisions;
};

std::vector<Played> save_at_every_pause(const abi::Story& story, std::uint64_t seed) {
    GameOptions options;
    options.seed = seed;
    Game game(story, options);
    Dice dice(seed);
    std::vector<Played> played;
    Labels pauses;
    game.start();
    for (game.finish_act();; game.finish_act()) {
        pauses.push_back(label_of(*game.pause()));
        played.push_back({game.save_to_bytes(), pauses, decisions_of(game)});
        if (game.pause()->is_over()) return played;
        REQUIRE(give_input(game, random_input(*game.pause(), dice)));
    }
}

// A recomputed state must be one that a player of the new script could have reached with the same inputs.
void require_same_as_live_play(const abi::Story& story, const Game& loaded) {
    const auto inputs = loaded.inputs();
    REQUIRE(inputs);
    Game live(story, inputs.value().first);
    std::vector<std::int64_t> draws;
    Labels decisions;
    for (const Input& input : inputs.value().second) {
        if (input.kind == Input::Kind::draw) {
            draws.push_back(std::stoll(input.text));
        } else {
            decisions.push_back(input.kind == Input::Kind::timeout ? ":timeout" : input.text);
        }
    }
    live.force_draws(draws);
    live.start();
    auto next = decisions.begin();
    for (live.finish_act(); live.pause()->number < loaded.pause()->number; live.finish_act()) {
        const bool decides = live.pause()->needs_decision();
        REQUIRE((!decides || next != decisions.end()));
        REQUIRE(give_input(live, decides ? *next++ : ""));
    }
    REQUIRE(snapshot(live) == snapshot(loaded));
}

LoadResult::Outcome check_load(const abi::Story& story, const Played& played) {
    Game game(story);
    const LoadResult result = game.load_from_bytes(played.save);
    const std::string label = label_of(*game.pause());
    const Labels decisions = decisions_of(game);
    CAPTURE(to_string(result.outcome), label, played.pauses, played.decisions, decisions);

    // No question is ever answered with what the player said to another.
    REQUIRE(is_subsequence(decisions, played.decisions));
    if (result.outcome == LoadResult::Outcome::rewound) {
        REQUIRE(!result.notices.empty());
        const bool was_passed = std::find(played.pauses.begin(), played.pauses.end(), label) != played.pauses.end();
        REQUIRE((was_passed || game.pause()->needs_decision() || game.pause()->number == 0));
    } else {
        REQUIRE(label == played.pauses.back());
    }
    if (result.outcome == LoadResult::Outcome::recomputed) require_same_as_live_play(story, game);

    Game again(story);
    REQUIRE(again.load_from_bytes(game.save_to_bytes()).outcome == LoadResult::Outcome::exact);
    REQUIRE(snapshot(again) == snapshot(game));
    return result.outcome;
}

}  // namespace

TEST_CASE("A load after a random edit is at the saved pause, or says that it is not") {
    std::map<LoadResult::Outcome, int> outcomes;
    for (const std::uint64_t seed : seeds(40)) {
        RandomStory random(seed);
        const std::string before = random.text();
        const std::vector<Played> played = save_at_every_pause(*compile_story(before), seed);
        const std::string edit = random.edit(), after = random.text();
        const StoryPointer story = compile_story(after);
        CAPTURE(before, after, seed, edit);
        for (std::size_t pause = seed % 3; pause < played.size(); pause += 3) {
            CAPTURE(pause);
            const LoadResult::Outcome outcome = check_load(*story, played[pause]);
            // Rewinding every time would be safe too, and useless.
            if (edit == "reword") REQUIRE(outcome == LoadResult::Outcome::recomputed);
            ++outcomes[outcome];
        }
    }
    CHECK(outcomes[LoadResult::Outcome::recomputed] > 3 * outcomes[LoadResult::Outcome::rewound]);
}

TEST_CASE("New lines and reordered options cost no save its place") {
    for (const std::uint64_t seed : seeds(12)) {
        RandomStory random(seed);
        const std::string before = random.text();
        const std::vector<Played> played = save_at_every_pause(*compile_story(before), seed);
        for (int edits = 0; edits < 100; ++edits) random.edit_harmlessly();
        const std::string after = random.text();
        const StoryPointer story = compile_story(after);
        CAPTURE(before, after, seed);
        for (std::size_t pause = 0; pause < played.size(); ++pause) {
            CAPTURE(pause, played[pause].pauses);
            REQUIRE(check_load(*story, played[pause]) == LoadResult::Outcome::recomputed);
        }
    }
}

}  // namespace ssf::testing
