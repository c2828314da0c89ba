// A story's own screens, under the mouse, the keyboard and the gamepad.

#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

constexpr std::string_view kShop =
    R"(table Ware(name: text, price: int) { rope "Rope" 1; crown "Crown" 9; lamp "Lamp" 2 }
var coins = 5
var wrapped = off
var tip = 0
screen shop {
    panel anchor="center" width=500 {
        label "${coins} coins"
        for ware in Ware {
            row padding=8 {
                label ware.name
                press "Buy ${ware.name}" needs coins >= ware.price { coins -= ware.price }
            }
        }
        toggle "Wrap it" wrapped
        slider "Tip" tip max=4
        button "Leave" { return }
    }
}
scene a { shop; "${coins} ${wrapped} ${tip}" })";

constexpr std::string_view kHud = R"(var rung = 0
screen bag { panel anchor="center" { label "Empty"; button "Shut" { close_screen } } }
screen hud {
    row anchor="top_right" {
        button "Ring" tooltip="Loudly" { rung += 1; "Ding." }
        button "Bag" { open_screen bag }
    }
    key "b" { open_screen bag }
}
scene a { show_screen hud; "One."; "Rung ${rung}." })";

}  // namespace

TEST_CASE("a screen that is run takes the mouse, the keys and the gamepad alike", "[controls]") {
    Desk desk;
    desk.play(kShop);
    CHECK_FALSE(desk.offers("Buy Crown"));
    SECTION("mouse") {
        for (const char* name : {"Buy Lamp", "Wrap it"}) desk.click(name);
        desk.point_at("Tip");
        desk.press("Right Right");
        desk.click("Leave");
    }
    SECTION("keyboard") { desk.press("Down Down Return Down space Down Right Right Right Left Down Return"); }
    SECTION("gamepad") {
        constexpr auto kDown = SDL_CONTROLLER_BUTTON_DPAD_DOWN, kRight = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                       kPress = SDL_CONTROLLER_BUTTON_A;
        desk.press_pad({kDown, kDown, kPress, kDown, kPress, kDown, kRight, kRight, kDown, kPress});
    }
    CHECK(desk.line() == "3 on 2");
}

TEST_CASE("a press is rolled back, saved and loaded like any decision", "[controls]") {
    Desk desk;
    desk.play(kShop);
    desk.click("Buy Lamp");
    desk.press("F5");
    desk.click("Buy Rope");
    CHECK(desk.shows("2 coins"));
    desk.press("Prior Prior");
    CHECK(desk.shows("5 coins"));
    desk.press("F9");
    CHECK(desk.shows("3 coins"));
}

TEST_CASE("a shown screen interrupts a line, and opens another over the game", "[controls]") {
    Desk desk;
    desk.play(kHud);
    desk.point_at("Ring");
    CHECK(desk.shows("Loudly"));
    desk.click("Ring");
    CHECK(desk.line() == "Ding.");
    CHECK_FALSE(desk.offers("Ring"));
    desk.press("space");
    CHECK(desk.line() == "One.");

    desk.press("b");
    CHECK(desk.shows("Empty"));
    desk.click_at(0.1, 0.9);
    CHECK(desk.line() == "One.");
    desk.press("Escape");
    CHECK_FALSE(desk.shows("Empty"));
    desk.click("Bag");
    desk.click("Shut");
    desk.press("space");
    CHECK(desk.line() == "Rung 1.");
}

TEST_CASE("a field is one decision, and a timer presses itself", "[controls]") {
    Desk desk;
    desk.play(R"(var name = "Ada"
screen form { field "Name" name width=300; button "Done" { return } }
screen splash { label "Wait"; timer 50 { return } }
scene a { form; splash; "${name}" })");
    desk.press("Down");
    desk.type("Bo\n");
    CHECK(desk.game().inputs().value().second.size() == 1);
    desk.click("Done");
    desk.run_until([&] { return desk.line() == "Bo"; });
}

TEST_CASE("a long list scrolls by the wheel, and follows the focus", "[controls]") {
    Desk desk;
    desk.play(R"(screen picker -> int {
    scroll anchor="center" height=300 { for n in 1..10000 { button "Row ${n}" { return n } } }
}
scene a { let row = picker(); "${row}" })");
    for (int turn = 0; turn < 5; ++turn) desk.click_at(0.5, 0.5, 5);
    CHECK_FALSE(desk.shows("Row 1"));
    CHECK(desk.shows("Row 10"));
    desk.click("Row 10");
    CHECK(desk.line() == "10");
    desk.press("Prior");
    desk.look();
    for (int step = 0; step < 12; ++step) desk.press("Down");
    CHECK(desk.shows(desk.focused()));
    CHECK_FALSE(desk.shows("Row 1"));
}

TEST_CASE("a screen without end is reported, and the window goes on", "[controls]") {
    Desk desk;
    desk.play(R"(screen mirror(depth: int) { if depth >= 0 { mirror (depth + 1) } }
scene a { show_screen mirror 0; "One."; "Two." })");
    REQUIRE(desk.shell().toasts().all().size() == 1);
    desk.press("space");
    CHECK(desk.line() == "Two.");
}

TEST_CASE("the title plays a scene apart, and leaves the playthrough alone", "[controls]") {
    Desk desk;
    desk.open(R"(var coins = 0
screen player_extras { button "Extra" { play_scene extra } }
scene a { coins = 7; "One."; "Two."; jump extra }
scene extra { coins += 1; "Coins: ${coins}."; jump last }
scene last { "Last." })");
    desk.click("Start");
    desk.press("space Escape");
    desk.click("Title screen");
    desk.click("Yes");
    const std::vector<std::string> slots = desk.game().slots();
    desk.click("Extra");
    CHECK(desk.line() == "Coins: 1.");
    CHECK_FALSE(desk.offers("Save"));
    desk.press("F5 space");
    CHECK(desk.game().slots() == slots);
    desk.click("Continue");
    CHECK(desk.line() == "Two.");
}

TEST_CASE("a story's screens and styles take the place of the player's", "[controls]") {
    Desk desk;
    desk.open(R"(screen player_title { button "Begin" { start_game } }
style player_box { color = "#00ff00"; padding = 30 }
screen player_ending(name: string) { }
scene a { "One."; ending "home" })");
    CHECK_FALSE(desk.offers("Start"));
    desk.click("Begin");
    CHECK(is_near(desk.look().at(0.8, 0.85), kGreen));
    desk.press("space");
    CHECK(desk.offers("Begin"));
}

TEST_CASE("a hotspot shows its hover picture, and the text box hides it from a click", "[controls]") {
    Desk desk;
    desk.write_picture("graphics/door.png", 960, 540, [](sdl::Point) { return kRed; });
    desk.write_picture("graphics/door_lit.png", 960, 540, [](sdl::Point) { return kBlue; });
    desk.play(R"(scene a {
    sprite "door" "door"
    choice "Well?" { "Door" sprite="door" hover="door_lit" mark=off { "In." } }
})");
    const bool is_lit = is_near(desk.look().at(0.5, 0.5), kBlue);
    CHECK(is_lit == (desk.focused() == "Door"));
    desk.click_at(0.5, 0.85);
    CHECK(desk.line() == "Well?");
    CHECK(is_near(desk.glance().at(0.5, 0.5), kRed));
    desk.point_at("Door");
    CHECK(is_near(desk.glance().at(0.5, 0.5), kBlue));
    desk.click("Door");
    CHECK(desk.line() == "In.");
}

TEST_CASE("Down stays among the settings, and a story sets their defaults", "[controls]") {
    Desk desk;
    desk.write("theme.json", R"({"defaults": {"music": 0.25, "reduced_motion": true}})");
    desk.play(R"(scene a { "One." })");
    CHECK(desk.shell().settings().volumes.music == Approx(0.25));
    CHECK(desk.shell().settings().reduced_motion);
    desk.click("Settings");
    desk.point_at("Reduced motion");
    desk.press("Down Down Down");
    CHECK(desk.focused() == "Reduced motion");
}

TEST_CASE("a question's default is selected, so typing replaces it", "[controls]") {
    Desk desk;
    desk.play(R"(var name = ""
scene a { while on { ask name "Who?" default="Ada Grey"; "${name}" } })");
    desk.press("Return");
    CHECK(desk.line() == "Ada Grey");
    desk.press("space");
    desk.type("Bo\n");
    CHECK(desk.line() == "Bo");
    desk.press("space End ctrl+shift+Left");
    desk.type("King\n");
    CHECK(desk.line() == "Ada King");
}

}  // namespace ssf::testing
