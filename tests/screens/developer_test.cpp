#include <catch2/catch.hpp>
#include <thread>

#include "runtime/sdl/developer.h"
#include "tests/screens/desk.h"

namespace ssf::testing {

TEST_CASE("only a writer's window has the console and the place key", "[developer]") {
    Desk desk;
    desk.play("scene a {\n\"One.\"\n\"Two.\" }");
    const Screenshot plain = desk.look();
    desk.press("F12 F2");
    CHECK(desk.glance() == plain);

    std::vector<std::string> lines;
    bool woken = false;
    DeveloperHooks hooks;
    hooks.console = [&](const std::string& line) { return lines.emplace_back(line); };
    hooks.on_wake = [&] { woken = true; };
    sdl::enable_developer_tools(desk.shell(), hooks);
    desk.press("F12");
    desk.type(":get a\n\n");
    desk.press("F12");
    CHECK(lines == std::vector<std::string>{":get a", ""});
    CHECK(desk.look() == plain);

    sdl::show_diagnostics(desk.shell(), "story.ssf:1:1: error: no\n");
    CHECK_FALSE(desk.look() == plain);
    desk.press("space F2");
    CHECK(desk.line() == "Two.");
    CHECK_THAT(sdl::SdlString(SDL_GetClipboardText()).get(), Catch::EndsWith("story.ssf:3"));

    std::thread([&] { desk.shell().wake(); }).join();
    desk.shell().step();
    CHECK(woken);
}

TEST_CASE("Continue after a patch that no replay fits is at the same line, and says so", "[developer]") {
    Desk desk;
    desk.play(R"(var gold = 9
        scene a { choice { "Buy" if gold >= 5 { gold -= 5 } "Leave" { } } ; "Gold ${gold}." ; "End." })");
    desk.click("Buy");
    desk.press("F5");
    desk.open(R"(var gold = 9
        scene a { choice { "Buy" if gold >= 50 { gold -= 50 } "Leave" { } } ; "Gold ${gold}." ; "End." })");
    desk.click("Continue");
    CHECK(desk.line() == "Gold 4.");
    CHECK(desk.offers("OK"));
}

TEST_CASE("a reload shows the changed line and picture in place", "[developer]") {
    Playable edited;
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(R"(scene a { set_background "sea" ; "One." ; "Two." ; "Three." })");
    desk.press("space");
    const Screenshot before = desk.look();
    edited = desk.compile(R"(scene a { set_background "sea" ; "One." ; "Two, mended." ; "Three." })");
    CHECK(desk.shell().reload(*edited).outcome == LoadResult::Outcome::recomputed);
    CHECK(desk.line() == "Two, mended.");
    CHECK_FALSE(desk.look() == before);

    desk.write_picture("graphics/sea.png", kGreen);
    desk.shell().reload_assets();
    CHECK(is_near(desk.look().at(0.5, 0.3), kGreen));
    desk.press("space");
    CHECK(desk.line() == "Three.");
}

}  // namespace ssf::testing
