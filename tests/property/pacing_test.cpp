// No way of playing changes the story.

#include <ssf/pacer.h>

#include <catch2/catch.hpp>

#include "runtime/headless/printing.h"
#include "tests/support/random_play.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

// An entry for each act: what it did, in order, and where it left the game.
class ActLog : public Listener {
public:
    explicit ActLog(Game& game) : game_(&game) { game.subscribe(*this); }

    void on_scene(std::string_view scene, bool /*by_goto*/) override { events_.append(scene) += '\n'; }
    void on_command(const Command& command) override { append_command(events_, command); }
    void on_pause(const Pause& pause) override { append_pause(events_, pause); }
    void on_act_end() override { acts.push_back(std::exchange(events_, {}) + snapshot(*game_)); }

    std::vector<std::string> acts;

private:
    Game* game_;
    std::string events_;
};

// The same at a given pause, however the game got there.
std::string decision_at(const Pause& pause, std::uint64_t seed) {
    Dice dice(seed * 1000 + static_cast<std::uint64_t>(pause.number));
    return random_input(pause, dice);
}

Game new_game(const abi::Story& story, std::uint64_t seed, bool animate) {
    GameOptions options;
    options.seed = seed;
    Game game(story, options);
    if (animate) game.animate();
    return game;
}

std::vector<std::string> play_at_once(const abi::Story& story, std::uint64_t seed) {
    Game game = new_game(story, seed, false);
    const ActLog log(game);
    game.start();
    for (game.finish_act(); !game.pause()->is_over(); game.finish_act()) {
        REQUIRE(give_input(game, decision_at(*game.pause(), seed)));
    }
    return log.acts;
}

enum class Manner : std::uint8_t { patient, hasty, automatic, fast_forward, fickle };

void use_the_mouse(Manner manner, const Game& game, Pacer& pacer, Dice& dice) {
    switch (manner) {
        case Manner::patient:
            if (!game.acting() && dice.one_in(3)) pacer.click();
            return;
        case Manner::hasty:
            if (dice.one_in(2)) pacer.click();
            return;
        case Manner::automatic:
            return pacer.set_mode(Pacer::Mode::automatic);
        case Manner::fast_forward:
            return pacer.set_mode(Pacer::Mode::fast_forward);
        case Manner::fickle:
            if (dice.one_in(8)) pacer.set_mode(static_cast<Pacer::Mode>(dice.below(3)));
            if (dice.one_in(6)) pacer.click();
            return;
    }
}

std::vector<std::string> play_in_frames(const abi::Story& story, std::uint64_t seed, Manner manner) {
    constexpr std::array<std::int64_t, 9> kFrameMs{0, 1, 7, 16, 17, 33, 50, 99, 2500};
    Game game = new_game(story, seed, true);
    const ActLog log(game);
    Pacer pacer(game);
    pacer.settings = {30, 1, true};
    Dice dice(seed);
    game.start();
    for (int frame = 0; frame < 100'000 && (game.acting() || !game.pause()->is_over()); ++frame) {
        if (!game.acting() && game.pause()->needs_decision()) {
            const std::string decision = decision_at(*game.pause(), seed);
            // The pacer lets a choice run out by itself.
            if (decision != ":timeout") REQUIRE(give_input(game, decision));
        } else {
            use_the_mouse(manner, game, pacer, dice);
        }
        pacer.update(dice.pick(kFrameMs), frame % 200 < 20);
    }
    CAPTURE(seed, manner);
    REQUIRE((game.pause() != nullptr && game.pause()->is_over()));
    return log.acts;
}

// Returns a snapshot of each pause.
std::vector<std::string> play_through(Game& game, std::uint64_t seed, std::vector<std::string>& saves) {
    std::vector<std::string> snapshots;
    for (game.finish_act();; game.finish_act()) {
        snapshots.push_back(snapshot(game));
        saves.push_back(game.save_to_bytes());
        if (game.pause()->is_over()) return snapshots;
        REQUIRE(give_input(game, decision_at(*game.pause(), seed)));
    }
}

}  // namespace

TEST_CASE("State and stage are equal at every pause, whatever the frame times, rushes and modes") {
    for (const std::uint64_t seed : seeds(30)) {
        const std::string text = RandomStory(seed, {.errors = seed % 4 == 0, .races = seed % 2 == 1}).text();
        const StoryPointer story = compile_story(text);
        const std::vector<std::string> expected = play_at_once(*story, seed);
        REQUIRE(!expected.empty());
        for (const Manner manner :
             {Manner::patient, Manner::hasty, Manner::automatic, Manner::fast_forward, Manner::fickle}) {
            const std::vector<std::string> acts = play_in_frames(*story, seed, manner);
            CAPTURE(text, seed, manner);
            for (std::size_t act = 0; act < std::min(acts.size(), expected.size()); ++act) {
                REQUIRE(acts[act] == expected[act]);
            }
            REQUIRE(acts.size() == expected.size());
        }
    }
}

TEST_CASE("A load or a rollback gives the pause, state and stage that play gave, and the same future") {
    for (const std::uint64_t seed : seeds(20)) {
        const std::string text = RandomStory(seed).text();
        CAPTURE(text, seed);
        const StoryPointer story = compile_story(text);
        Game game = new_game(*story, seed, seed % 2 == 0);
        game.start();
        std::vector<std::string> saves, later_saves;
        const std::vector<std::string> snapshots = play_through(game, seed, saves);

        Game loaded = new_game(*story, seed + 1, seed % 3 == 0);
        for (std::size_t pause = 0; pause < saves.size(); ++pause) {
            REQUIRE(loaded.load_from_bytes(saves[pause]).outcome == LoadResult::Outcome::exact);
            REQUIRE(snapshot(loaded) == snapshots[pause]);
        }
        Dice dice(seed);
        for (Game* one : {&game, &loaded}) {
            const auto steps = static_cast<std::int64_t>(dice.below(snapshots.size()));
            REQUIRE(one->back(steps) == steps);
            const std::vector<std::string> future = play_through(*one, seed, later_saves);
            REQUIRE(future == std::vector(snapshots.end() - steps - 1, snapshots.end()));
            for (std::size_t pause = snapshots.size() - 1; pause-- > 0;) {
                REQUIRE(one->back(1) == 1);
                REQUIRE(snapshot(*one) == snapshots[pause]);
            }
            REQUIRE(one->back(1) == 0);
        }
    }
}

}  // namespace ssf::testing
