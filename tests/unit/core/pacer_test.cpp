#include <ssf/pacer.h>

#include <catch2/catch.hpp>

#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

struct Paced {
    explicit Paced(std::string_view text, std::shared_ptr<Storage> storage = {})
        : story(compile_story(text)), game(*story, {0, {}, {}, {}, std::move(storage)}) {
        game.animate();
        pacer.settings.auto_delay_ms = 1000;
        pacer.settings.auto_ms_per_character = 0;
        game.start();
    }

    void run_for(std::int64_t ms, bool presenting = false) {
        for (; ms > 0; ms -= 10) pacer.update(10, presenting);
    }
    std::string shown() const { return game.pause() != nullptr ? game.pause()->text.plain() : "nothing"; }
    std::int64_t n() const { return std::get<std::int64_t>(game.get("n").value()); }

    StoryPointer story;
    Game game;
    Pacer pacer{game};
};

}  // namespace

TEST_CASE("One click rushes the act and the next advances") {
    Paced play(R"(var n = 0
scene s { fork { wait 500; n = 1 }; "One"; "Two" })");
    CHECK((play.shown() == "One" && play.game.acting() && play.n() == 0));
    play.pacer.click();
    CHECK((play.shown() == "One" && !play.game.acting() && play.n() == 1));
    play.pacer.click();
    CHECK(play.shown() == "Two");
}

TEST_CASE("A click does not shorten an unrushable command") {
    Paced play(R"(scene s { wait 900; hold 200; "After" })");
    for (int clicks = 0; clicks < 3; ++clicks) play.pacer.click();
    play.run_for(190);
    CHECK(play.shown() == "nothing");
    play.run_for(10);
    CHECK(play.shown() == "After");
}

TEST_CASE("A long frame slows an animation down instead of skipping it") {
    Paced play(R"(scene s { sprite "a" "#fff" x=0; tween "a" x=1 ms=1000 ease="linear"; "Done" })");
    play.pacer.update(60'000);
    CHECK(play.game.picture().layers.at(0).sprite.x == Approx(0.1));
    CHECK(play.game.stage().find("a")->x == 1);
}

TEST_CASE("A driver may sleep through a wait") {
    Paced play(R"(scene s { wait 5000; "Done" })");
    play.pacer.update(0);
    REQUIRE(play.pacer.idle_ms() == 5000);
    play.pacer.update(5000);
    CHECK(play.shown() == "Done");
    CHECK(!play.pacer.idle_ms());
}

TEST_CASE("Auto waits for the act, then the voice, then its delay, and never decides") {
    Paced play(R"(scene s { fork wait 300; "One"; choice "Two" { "Go" { } } })");
    play.pacer.set_mode(Pacer::Mode::automatic);
    play.run_for(5000, true);
    play.run_for(980);
    CHECK(play.shown() == "One");
    // A driver may say so on every frame.
    play.pacer.set_mode(Pacer::Mode::automatic);
    play.run_for(40);
    CHECK(play.shown() == "Two");
    play.run_for(5000);
    CHECK(play.shown() == "Two");
    CHECK(play.pacer.mode() == Pacer::Mode::automatic);
}

TEST_CASE("Fast-forward stops at an unread line unless told otherwise, and at a decision") {
    constexpr std::string_view kStory =
        R"(scene s { "One"; wait 9000; "Two"; "Three"; "Four"; choice "Well?" { "Go" { } } })";
    const auto storage = memory_storage();
    Paced(kStory, storage).game.advance();
    Paced play(kStory, storage);
    play.pacer.set_mode(Pacer::Mode::fast_forward);
    play.run_for(2000);
    CHECK(play.pacer.mode() == Pacer::Mode::manual);
    CHECK(play.shown() == "Two");

    play.pacer.settings.skip_unread = true;
    play.pacer.set_mode(Pacer::Mode::fast_forward);
    play.run_for(2000);
    CHECK(play.pacer.mode() == Pacer::Mode::manual);
    CHECK(play.shown() == "Well?");
}

TEST_CASE("A timed choice runs out, and has its whole time again after a rollback") {
    Paced play(R"(scene s { choice "Quick" { "Go" { } timeout 500 { "Late" } } })");
    play.run_for(300);
    CHECK(play.pacer.time_left_ms() == 200);
    play.run_for(200);
    REQUIRE(play.shown() == "Late");
    play.game.back(1);
    CHECK(play.pacer.time_left_ms() == 500);
}

}  // namespace ssf::testing
