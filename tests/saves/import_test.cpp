// Saves and persistent data from another copy of the game.

#include <ssf/game.h>

#include <catch2/catch.hpp>

#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

constexpr std::string_view kTwoRoads = R"(scene fork_in_the_road {
    choice "Which way?" { "Left" { "Left."; ending "left" }; "Right" { "Right."; ending "right" } }
})";

// It has saved on its way to one ending.
struct Copy {
    explicit Copy(std::size_t road, std::string_view script = kTwoRoads)
        : story(compile_story(script)), game(*story, options) {
        game.start();
        game.finish_act();
        game.choose(road);
        game.save("1");
        game.advance();
        game.finish_act();
        game.flush();
    }

    GameOptions options = [] {
        GameOptions stored;
        stored.storage = memory_storage();
        return stored;
    }();
    StoryPointer story;
    Game game;
};

}  // namespace

TEST_CASE("An import overwrites no save, adds what was unlocked, and repeats nothing") {
    Copy here(0), there(1);
    const std::vector<std::string> slots = {"1", "2", "3"};
    CHECK(here.game.import_saves(there.game.storage(), slots) == std::vector<std::string>{"2"});
    CHECK(here.game.slot_info("1").line == "Left.");
    CHECK(here.game.slot_info("2").line == "Right.");
    CHECK(here.game.import_saves(there.game.storage(), slots).empty());

    const Game reopened(*here.story, here.options);
    CHECK(reopened.has_seen_ending("left"));
    CHECK(reopened.has_seen_ending("right"));
}

TEST_CASE("An import that cannot take all takes nothing") {
    Copy here(0), there(1);
    const Copy stranger(0, R"(scene inn { choice "Ale?" { "Yes" { "Foam."; ending "merry" } } })");
    CHECK_THROWS_WITH(here.game.import_saves(there.game.storage(), {"1"}), Catch::Contains("too few empty slots"));
    CHECK_THROWS_AS(here.game.import_saves(stranger.game.storage(), {"1", "2"}), SaveError);
    there.game.storage().write("9.save", "not a save");
    CHECK_THROWS_WITH(here.game.import_saves(there.game.storage(), {"1", "2", "3"}), Catch::Contains("`9`"));
    CHECK(here.game.slots() == std::vector<std::string>{"1"});
    CHECK_FALSE(here.game.has_seen_ending("right"));
}

}  // namespace ssf::testing
