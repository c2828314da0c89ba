#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

constexpr std::string_view kThreeLines = R"(scene a { set_background "sea"
    "One \[b] of ${"[i]three"}."
    "Two."
    "Three."
    ending "home" })";

}  // namespace

TEST_CASE("a slot keeps a thumbnail and its line, and asks before it is lost", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    desk.press("space");
    desk.click_at(0.5, 0.3, 3);
    desk.click("Slot 1");
    CHECK(desk.game().slot_info("1").line == "Two.");
    CHECK(is_near(desk.glance().at(0.33, 0.28), kBlue));

    desk.press("Escape space Escape");
    desk.click("Slot 1");
    desk.click("No");
    CHECK(desk.game().slot_info("1").line == "Two.");
    desk.click("Slot 1");
    desk.click("Yes");
    CHECK(desk.game().slot_info("1").line == "Three.");
    desk.click("Slot 2");
    desk.press("Delete");
    desk.click("Yes");
    CHECK_THROWS_AS(desk.game().slot_info("2"), SaveError);
}

TEST_CASE("a save that is dropped on the window is imported", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    desk.write("5 (1).save", desk.game().save_to_bytes());
    desk.write("notes.txt", "Nothing.");
    for (const char* name : {"5 (1).save", "notes.txt"}) {
        SDL_Event event{.type = SDL_DROPFILE};
        event.drop.file = SDL_strdup((desk.folder() / name).c_str());
        desk.push(event);
    }
    CHECK(desk.game().slot_info("1").line == desk.line());
    CHECK(desk.shows("notes.txt is neither a save nor a zip of saves"));
}

TEST_CASE("quick save, and quick load, which asks before it loses play", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    desk.press("F9");
    CHECK_FALSE(desk.offers("OK"));
    desk.press("space F5 F9");
    CHECK_FALSE(desk.offers("Yes"));
    desk.press("space F9");
    desk.click("No");
    CHECK(desk.line() == "Three.");
    desk.press("F9 Return");
    CHECK(desk.line() == "Two.");

    desk.game().storage().write("quick.save", "not a save");
    desk.press("space F9 Return");
    desk.click("OK");
    CHECK(desk.line() == "Three.");
}

TEST_CASE("a new game does not overwrite the last sitting's automatic save", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    for (const char* keys : {"space space Escape", "space Escape"}) {
        desk.press(keys);
        desk.click("Title screen");
        desk.click("Yes");
        desk.click("Start");
    }
    CHECK(desk.game().slot_info("auto1").line == "Three.");
    CHECK(desk.game().slot_info("auto2").line == "Two.");
}

TEST_CASE("a save that a patch has moved says so", "[menus]") {
    Desk desk;
    desk.play("scene a { \"One.\"\n choice { \"Yes\" { \"Two.\" } } }");
    desk.press("space 1 F5");
    desk.open("scene a { \"One.\"\n choice { \"Left\" { }\n \"Right\" { } } }");
    desk.click("Continue");
    desk.click("OK");
    CHECK(desk.offers("Left"));
}

TEST_CASE("the history shows text as it was, and goes back to a line", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    const std::string first = desk.line();
    CHECK(first.starts_with("One [b] of "));
    desk.press("space space l");
    desk.click(first);
    desk.click("Yes");
    CHECK(desk.line() == first);
    CHECK(desk.offers("Skip"));
}

TEST_CASE("settings and read marks outlast the window", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.play(kThreeLines);
    const Screenshot before = desk.look();
    desk.press("space Prior");
    desk.click("Settings");
    desk.click("High contrast");
    desk.press("Up Up Left Left");
    const sdl::Settings chosen = desk.shell().settings();
    CHECK(chosen.volumes.voice == Approx(0.9));
    desk.press("Escape");
    CHECK_FALSE(desk.look() == before);

    // The window is not closed in good order: a timer has to have written them.
    desk.run_until([&] { return sdl::settings_from(sdl::read_settings_file(desk.game().storage())) == chosen; });
    CHECK(desk.game().storage().read("persistent.data"));
    desk.reopen();
    CHECK(desk.shell().settings() == chosen);

    desk.game().storage().write("settings.json", R"({"music": 7, "voice": "loud", "language": 3})");
    CHECK(sdl::settings_from(sdl::read_settings_file(desk.game().storage())).volumes == sdl::Volumes{1, 0.8, 1});
}

TEST_CASE("the gallery holds what has been seen", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.open(kThreeLines);
    desk.click("Gallery");
    desk.click("Pictures");
    CHECK(desk.offers("Endings  0/1"));
    CHECK_FALSE(desk.offers("Picture 1"));
    desk.press("Escape");
    desk.click("Start");
    desk.press("space space space Escape");
    desk.click("Gallery");
    CHECK(desk.offers("Endings  1/1"));
    desk.click("Picture 1");
    CHECK(is_near(desk.glance().at(0.02, 0.98), kBlue));
}

TEST_CASE("the language changes mid-game, with its words, pictures and direction", "[menus]") {
    Desk desk;
    desk.write_picture("graphics/sea.png", kBlue);
    desk.write_picture("lang/ar/graphics/sea.png", kGreen);
    desk.write("lang/ar.po", R"(msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgctxt "ui"
msgid "Help"
msgstr "عون"
)");
    desk.play(kThreeLines);
    desk.click("Settings");
    const float english_side = desk.control("Return").value().seen().rect.x;
    desk.click("العربية");
    CHECK(desk.offers("عون"));
    CHECK(desk.control("رجوع").value().seen().rect.x > english_side + 800);
    desk.click("رجوع");
    CHECK(is_near(desk.glance().at(0.5, 0.3), kGreen));

    desk.press("Escape");
    desk.click("خروج");
    desk.click("نعم");
    desk.reopen();
    CHECK(desk.offers("متابعة"));
}

TEST_CASE("the first run is in the system's language, with the PO file's name for it and its title", "[menus]") {
    Desk desk;
    desk.write("manifest.smf", "quest_name = Pier; language = en; resolution = 960x540;");
    desk.write("lang/zh.po", "");
    desk.write("lang/zh_Hant.po", R"(msgid ""
msgstr "X-Language-Name: 正體\n"

msgctxt "ui"
msgid "Pier"
msgstr "碼頭"
)");
    const char* before = SDL_getenv("LC_ALL");
    const std::string locale = before != nullptr ? before : "";
    SDL_setenv("LC_ALL", "zh_TW.UTF-8", 1);
    desk.open(kThreeLines);
    SDL_setenv("LC_ALL", locale.c_str(), 1);
    CHECK(SDL_GetWindowTitle(desk.shell().display().window()) == std::string("碼頭"));
    desk.click("設定");
    CHECK(desk.offers("正體"));
}

}  // namespace ssf::testing
