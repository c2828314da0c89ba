// Self-voicing, against a speaker that only writes down what it is given.

#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

// A player who cannot see the window.
struct Hearer {
    Hearer() { desk.speech = speech; }

    std::string press(const std::string& keys) {
        desk.press(keys);
        std::string heard;
        for (const std::string& words : std::exchange(speech->said, {})) heard.append(words) += '\n';
        return heard;
    }
    void go_to(const std::string& words, const std::string& key = "Down") {
        for (int tries = 0; tries < 40; ++tries) {
            if (press(key).starts_with(words)) return;
        }
        FAIL("never heard " << words);
    }

    std::shared_ptr<FakeSpeech> speech = std::make_shared<FakeSpeech>();
    Desk desk;
};

}  // namespace

TEST_CASE("a whole game is played by ear", "[speech]") {
    using Catch::Contains;
    Hearer player;
    player.desk.write_picture("graphics/map.png", kBlue);
    player.desk.open(R"(character anna "Anna"
var name = ""
var brave = off
var coins = 3
screen stall {
    picture "map" alt="A map of the bay"
    bar coins max=5 alt="Purse"
    toggle "Brave" brave
    button "Crown" needs coins > 9 { }
    button "Leave" { return }
}
scene a {
    anna "Good [b]evening[/b]."
    ask name "Who are you?"
    stall
    choice "Sail, ${name}?" { "Stay" { }; "Sail" if brave { ending "at sea" } }
})");
    CHECK(player.press("Down Up").empty());
    CHECK_THAT(player.press("v"), Contains("Self-voicing, On") && Contains("A Test") && Contains("Start"));
    player.go_to("Settings");
    player.go_to("Start", "Up");
    CHECK(player.press("Return") == "Anna\nGood evening.\n");
    CHECK_THAT(player.press("Return"), Contains("Who are you?"));
    CHECK_THAT(player.press("B o"), Contains("Bo"));
    CHECK_THAT(player.press("Return"), Contains("A map of the bay\nPurse, 3 / 5\nBrave, Off\nCrown, Unavailable\n"));
    player.go_to("Brave");
    CHECK_THAT(player.press("Return"), Contains("Brave, On"));
    player.go_to("Leave");
    CHECK_THAT(player.press("Return"), Contains("Sail, Bo?") && Contains("Stay\nSail\n"));

    CHECK_THAT(player.press("Escape"), Contains("Slot 1"));
    player.go_to("Slot 1");
    player.press("Return Escape");
    CHECK(player.desk.game().slot_info("1").line == "Sail, Bo?");

    player.go_to("Sail\n");
    CHECK_THAT(player.press("Return"), Contains("The End") && Contains("At sea"));
    player.go_to("Title screen");
    CHECK_THAT(player.press("Return"), Contains("Continue"));
}

TEST_CASE("auto waits for the speaker", "[speech]") {
    Hearer player;
    player.desk.play(R"(scene a { "One."; "Two."; choice { "End" { } } })");
    player.desk.shell().settings().auto_speed = 1;
    player.speech->talking = true;
    player.desk.send({"key", "a", "v"});
    // Far longer than auto would otherwise wait, and sooner than the speaker is given up on.
    const Uint64 until = SDL_GetTicks64() + 1500;
    player.desk.run_until([&] { return SDL_GetTicks64() > until; });
    CHECK(player.desk.line() == "One.");
    player.speech->talking = false;
    player.desk.run_until([&] { return player.desk.offers("End"); });
}

}  // namespace ssf::testing
