#include <catch2/catch.hpp>

#include "tests/screens/desk.h"

namespace ssf::testing {

TEST_CASE("a theme's mistakes name the key and the cause, and the rest applies", "[theme]") {
    const sdl::AssetFiles files;
    sdl::Theme theme = sdl::default_theme();
    const auto problems = [&](std::string_view json) {
        std::string all;
        for (const std::string& problem : sdl::apply_theme(json, "theme.json", files, theme)) all += problem + "\n";
        return all;
    };
    CHECK(problems(R"({"colors": {"accent": "red", "text": "#f00"}})") ==
          R"(theme.json: `colors.accent` is "red", and must be a colour such as "#f80", "#ff8800" or "#ff8800c0")"
          "\n");
    CHECK(theme.colors.text == kRed);
    CHECK(theme.colors.accent == sdl::default_theme().colors.accent);
    CHECK(problems(R"({"text": {"size": 900}})") ==
          "theme.json: `text.size` is 900, and must be a number from 8 to 72\n");
    CHECK(problems(R"({"text": {"Size": 20}})") ==
          "theme.json: there is no key `text.Size`; `text` has size, line_height\n");
    CHECK_THAT(problems(R"({"colours": {}})"), Catch::Contains("no key `colours`; the keys are colors, fonts,"));
    CHECK_THAT(problems(R"({"box": {"image": "graphics/no.png"}})"),
               Catch::Contains("`box.image`") && Catch::Contains("path of a file"));
    CHECK_THAT(problems("{\n\"box\": {,}}"), Catch::StartsWith("theme.json: parse error at line 2"));
    CHECK_THAT(problems("[]"), Catch::Contains("one object"));
    CHECK_THAT(problems("\xFF\xFE{"), Catch::Contains("UTF-16"));
    CHECK(problems("\xEF\xBB\xBF{\r\n\t// Larger.\r\n\t\"text\": {\"size\": 30}\r\n}").empty());
    CHECK(theme.text.size == 30);
}

TEST_CASE("every key of the default theme is one that a story may set", "[theme]") {
    const sdl::AssetFiles files;
    sdl::Theme theme;
    CHECK(sdl::apply_theme(read_file(SSF_SOURCE_DIR "/stdlib/theme.json"), "theme.json", files, theme).empty());
    CHECK(theme.box.height == sdl::default_theme().box.height);
}

TEST_CASE("a speaker's colour is kept unless it cannot be read", "[theme]") {
    const sdl::Theme theme = sdl::default_theme();
    CHECK(theme.speaker_color("#e8a") == sdl::Color{0xEE, 0x88, 0xAA});
    const sdl::Color navy = theme.speaker_color("#004");
    CHECK(navy.r > 80);
    CHECK(navy.b > navy.r);
}

TEST_CASE("a theme restyles the title, the box and the buttons", "[theme]") {
    Desk desk;
    desk.write_picture("graphics/title.png", kBlue);
    desk.write_picture("ui/box.png", 30, 30, [](sdl::Point p) { return p.y < 10 ? kRed : kGreen; });
    desk.write_picture("ui/button.png", kRed);
    desk.write("theme.json", R"({"title": {"background": "graphics/title.png"},
        "box": {"image": "ui/box.png", "slice": 10}, "button": {"image": "ui/button.png"}})");
    desk.open(R"(scene a { "One." ; choice { "Go" { } } })");
    CHECK(is_near(desk.look().at(0.9, 0.5), kBlue));
    desk.click("Start");
    CHECK(is_near(desk.glance().at(0.8, 0.73), kRed));
    CHECK(is_near(desk.glance().at(0.8, 0.76), kGreen));
    desk.press("space");
    CHECK(is_near(desk.look().at(0.7, 0.82), kRed));
    CHECK(desk.shell().reported().empty());
}

TEST_CASE("a story's font comes before the system's", "[theme]") {
    Desk desk;
    desk.play(R"(scene a { "Some words." })");
    const Screenshot usual = desk.look();
    desk.write("theme.json", R"({"fonts": {"text": "monospace"}})");
    desk.shell().reload_assets();
    const Screenshot named = desk.look();
    CHECK_FALSE(named == usual);

    desk.write("theme.json", "{}");
    desk.write("fonts/Own.TTF", read_file(run_program({"fc-match", "--format=%{file}", "monospace"}).output));
    desk.shell().reload_assets();
    CHECK(desk.look() == named);

    desk.write("fonts/torn.otf", "OTTO");
    desk.shell().reload_assets();
    CHECK(desk.shell().reported() ==
          std::set<std::string>{"fonts/torn.otf is damaged, or not a TrueType or OpenType font that can be drawn"});
}

}  // namespace ssf::testing
