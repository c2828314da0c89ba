#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

constexpr std::string_view kWalk = R"(
character anna "Anna" color="#e8a"
var trust = 0
scene pier {
    set_background "#203040"
    "One."
    sprite "anna" "anna" x=0.3 fade=150
    anna "Two."
    with fade=150 { set_background "sea" }
    fork tween "anna" x=0.7 alpha=0.8 ms=200
    anna "Three,"
    extend " [b]and[/b] more."
    "Four."
    choice "Well?" {
        "Stay" { trust += 1 }
        "Go" { trust += 2 }
    }
    "After."
    ending "home"
}
)";

void write_walk_pictures(const Desk& desk) {
    desk.write_picture("graphics/anna.png", kRed);
    desk.write_picture("graphics/sea.png", kBlue);
}

}  // namespace

TEST_CASE("keys and clicks play a story from its title to its end", "[play]") {
    Desk desk;
    write_walk_pictures(desk);
    desk.open(kWalk);
    CHECK(std::string(SDL_GetWindowTitle(desk.shell().display().window())) == "A Test");
    CHECK_FALSE(desk.offers("Continue"));
    desk.click("Start");
    CHECK(desk.line() == "One.");
    desk.press("space");
    CHECK(desk.line() == "Two.");
    desk.click_at(0.5, 0.3);
    desk.press("Return Return Return");
    CHECK(desk.line() == "Well?");

    desk.press("Return space Return");
    CHECK(desk.line() == "Well?");
    desk.press("Down Down Return");
    CHECK(desk.game().get("trust") == Value(std::int64_t{2}));
    desk.press("Prior 1");
    CHECK(desk.game().get("trust") == Value(std::int64_t{1}));
    desk.click_at(0.5, 0.1, 4);
    desk.click("Go");
    // The pointer now rests on an option.
    desk.press("Prior Prior space space");
    CHECK(desk.line() == "Well?");
    desk.press("2 space");
    desk.click("Title screen");
    CHECK(desk.offers("Continue"));
    desk.click("Quit");
    CHECK_FALSE(desk.is_open());
}

TEST_CASE("slow play, skip, load and rollback reach one picture", "[play]") {
    Desk desk;
    write_walk_pictures(desk);
    desk.typewriter = true;
    desk.play(kWalk);
    desk.settle();
    const Screenshot first = desk.look();
    desk.press("space space space");
    REQUIRE(desk.line() == " and more.");
    const Screenshot slow = desk.look();
    CHECK_FALSE(slow == first);
    CHECK(is_near(slow.at(0.5, 0.3), kBlue));

    desk.press("Escape");
    desk.click("Slot 1");
    desk.press("Escape Prior Prior Prior");
    CHECK(desk.look() == first);
    desk.press("Next Next Next");
    CHECK(desk.look() == slow);

    // Skipping stops at the first line not yet read.
    desk.press("Prior Prior Prior Tab");
    CHECK(desk.line() == "Four.");
    const Screenshot skipped = desk.look();
    desk.click_at(0.5, 0.1, 4);
    CHECK(desk.look() == slow);
    desk.press("space");
    CHECK(desk.look() == skipped);

    // In the middle of a fade.
    desk.press("Prior Prior Prior Prior");
    desk.act({"key", "space", "Escape"});
    desk.click("Load");
    desk.click("Slot 1");
    desk.click("Yes");
    CHECK(desk.look() == slow);
}

TEST_CASE("an NVL page gathers its lines until it is turned", "[play]") {
    Desk desk;
    desk.play(R"(scene a { text_mode "nvl" ; "First." ; page ; "Same." ; "Other." ; "Same." ; page ; "Same." })");
    desk.press("space");
    const Screenshot one_line = desk.look();
    desk.press("space space");
    const Screenshot three_lines = desk.look();
    CHECK_FALSE(three_lines == one_line);
    desk.press("space");
    CHECK(desk.look() == one_line);
    desk.press("Prior");
    CHECK(desk.look() == three_lines);
}

TEST_CASE("with no display, the story plays in the terminal", "[play]") {
    const Desk desk;
    desk.compile(R"(scene a { "One." })");
    const Finished run = run_program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER", "-u",
                                      "XDG_RUNTIME_DIR", SSF_SSFC, "run", desk.folder()});
    CHECK(run.status == 0);
    CHECK_THAT(run.output, Catch::Contains("playing in the terminal") && Catch::Contains("  One.\n[end]\n"));
}

TEST_CASE("closing the window keeps the place for Continue", "[play]") {
    Desk desk;
    write_walk_pictures(desk);
    desk.play(kWalk);
    desk.press("space space");
    const Screenshot before = desk.look();
    SDL_Event close{};
    close.type = SDL_QUIT;
    desk.push(close);
    CHECK_FALSE(desk.is_open());

    desk.reopen();
    desk.click("Continue");
    CHECK(desk.line() == "Three,");
    CHECK(desk.look() == before);
}

TEST_CASE("an empty XDG_DATA_HOME counts as unset", "[play]") {
    const ScratchFolder home;
    const std::string own_home = SDL_getenv("HOME") != nullptr ? SDL_getenv("HOME") : "";
    Desk desk;
    desk.flags.saves.clear();
    SDL_setenv("HOME", home.path().c_str(), 1);
    SDL_setenv("XDG_DATA_HOME", "", 1);
    desk.play(R"(scene a { "One." })");
    SDL_setenv("HOME", own_home.c_str(), 1);
    desk.press("F5");
    CHECK(std::filesystem::exists(home.path() / ".local/share/ssf/A Test/quick.save"));
}

TEST_CASE("held skip and auto stop at a choice", "[play]") {
    Desk desk;
    write_walk_pictures(desk);
    desk.play(kWalk);
    desk.act({"key", "ctrl"});
    CHECK(desk.line() == "One.");
    desk.shell().settings().skip_unread = true;
    desk.act({"keydown", "ctrl"});
    desk.act({"keyup", "ctrl"});
    CHECK(desk.line() == "Well?");

    desk.shell().settings().auto_speed = 1;
    desk.press("Prior Prior a");
    CHECK(desk.line() == "Well?");
}

TEST_CASE("a click finishes the line, and the next goes on", "[play]") {
    Desk desk;
    desk.typewriter = true;
    desk.play(R"(scene a { "Wait[wait=900000] for it."  ; "Next." })");
    CHECK_FALSE(desk.shell().still());
    desk.press("space");
    CHECK(desk.line() == "Wait for it.");
    desk.press("space");
    CHECK(desk.line() == "Next.");
}

TEST_CASE("a long line is shown in pages", "[play]") {
    std::string words;
    for (int i = 0; i < 40; ++i) words += "syllable" + std::to_string(i) + " ";
    Desk desk;
    desk.play("scene a { \"" + words + "\"\n\"Next.\" }");
    const Screenshot first = desk.look();
    desk.press("space");
    CHECK(desk.line() == words);
    CHECK_FALSE(desk.look() == first);
    desk.press("space");
    CHECK(desk.line() == "Next.");
}

TEST_CASE("a timed choice runs out, but not behind a menu", "[play]") {
    Desk desk;
    desk.play(R"(scene a {
        "Ready."
        choice { "Duck" { "Ducked." }
            timeout 300 { "Too slow." } }
    })");
    desk.act({"key", "--delay", "0", "space", "Escape"});
    const Uint64 opened = SDL_GetTicks64();
    desk.run_until([&] { return SDL_GetTicks64() > opened + 400; });
    CHECK(desk.game().pause()->kind == Pause::Kind::choice);
    desk.press("Escape");
    CHECK(desk.line() == "Too slow.");
}

TEST_CASE("a greyed option takes no key and no click", "[play]") {
    Desk desk;
    desk.play(R"(scene a { while on {
        choice { for n in 1..3 { "Take ${n}" needs n != 2 { "Took ${n}." } } } } })");
    CHECK(desk.offers("Take 1"));
    CHECK_FALSE(desk.offers("Take 2"));
    desk.click_at(0.5, 0.5);
    CHECK(desk.game().pause()->kind == Pause::Kind::choice);
    desk.press("Down Down Return");
    CHECK(desk.line() == "Took 3.");
    desk.press("space 2");
    CHECK(desk.line() == "Took 3.");
}

TEST_CASE("a gamepad plays", "[play]") {
    Desk desk;
    desk.play(R"(scene a { "One."
        choice { "Left" { "Went left." }
            "Right" { "Went right." } } })");
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    REQUIRE(index >= 0);
    desk.act({"sleep", "0"});
    const Handle<SDL_Joystick, SDL_JoystickClose> pad(SDL_JoystickOpen(index));
    for (const int button : {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                             SDL_CONTROLLER_BUTTON_A}) {
        for (const Uint8 state : {SDL_PRESSED, SDL_RELEASED}) {
            SDL_JoystickSetVirtualButton(pad.get(), button, state);
            desk.act({"sleep", "0"});
        }
    }
    CHECK(desk.line() == "Went right.");
    CHECK(SDL_IsScreenSaverEnabled() == SDL_FALSE);
}

TEST_CASE("a gamepad is looked at seldom while it rests, and never by SDL's own loop", "[play]") {
    Desk desk;
    desk.play(R"(scene a { "One." })");
    const sdl::Gamepads& pads = desk.shell().display().gamepads();
    CHECK(pads.ms_between_looks(true) == 3000);
    int looks = 0;
    SDL_VirtualJoystickDesc pad{};
    pad.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    pad.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    pad.nbuttons = 15;
    pad.userdata = &looks;
    pad.Update = [](void* count) { ++*static_cast<int*>(count); };
    const int index = SDL_JoystickAttachVirtualEx(&pad);
    desk.act({"sleep", "0"});
    CHECK(pads.ms_between_looks(true) == 100);
    CHECK(pads.ms_between_looks(false) == 3000);
    looks = 0;
    desk.shell().display().wait(50);
    CHECK(looks == 1);
    SDL_JoystickDetachVirtual(index);
}

TEST_CASE("the screensaver is held off only while the story plays itself", "[play]") {
    Desk desk;
    desk.play(R"(scene a { "One."; choice { "Go" { } } })");
    desk.shell().settings().auto_speed = 0;
    CHECK(SDL_IsScreenSaverEnabled() == SDL_TRUE);
    desk.shell().session().pacer().set_mode(Pacer::Mode::automatic);
    desk.shell().step(0);
    CHECK(SDL_IsScreenSaverEnabled() == SDL_FALSE);
    desk.shell().settings().auto_speed = 1;
    desk.run_until([&] { return desk.game().pause()->needs_decision(); });
    CHECK(SDL_IsScreenSaverEnabled() == SDL_TRUE);
}

TEST_CASE("a story error offers rollback", "[play]") {
    Desk desk;
    desk.play("var n = 0\nscene a { \"Fine.\"\n\"${1 / n}\" }");
    desk.press("space");
    CHECK(sdl::story_error_text(*desk.game().pause()).find("story.ssf:3: ") != std::string::npos);
    desk.click("Roll back");
    CHECK(desk.line() == "Fine.");
}

TEST_CASE("a still window draws nothing", "[play]") {
    Desk desk;
    desk.play(R"(scene a { "One." })");
    desk.look();
    const std::uint64_t frames = desk.shell().frames_drawn();
    desk.act({"mousemove_relative", "5", "5"});
    for (int i = 0; i < 5; ++i) desk.shell().step(20);
    CHECK(desk.shell().frames_drawn() == frames);
    desk.press("h");
    CHECK(desk.shell().frames_drawn() > frames);
    CHECK(desk.glance().at(0.5, 0.85) == 0);
}

}  // namespace ssf::testing
