#include <catch2/catch.hpp>

#include "runtime/sdl/media/pixels.h"
#include "tests/screens/desk.h"
#include "tests/screens/recordings.h"

namespace ssf::testing {

TEST_CASE("sprites stand where the story puts them, from PNG, JPEG and WebP", "[stage]") {
    Desk desk;
    desk.write("graphics/sky.jpg", sdl::encode_jpeg(*sdl::painted(64, 64, [](sdl::Point) { return kBlue; })));
    desk.write_picture("graphics/box.png", kRed);
    desk.write_picture("leaf.png", kGreen);
    run_tool({"cwebp", "-lossless", desk.folder() / "leaf.png", "-o", desk.folder() / "graphics/leaf.webp"});
    desk.play(R"(scene a {
        set_background "sky"
        sprite "box" "box" x=0.2 y=0.5
        sprite "turned" "box" x=0.8 y=0.3
        tween "turned" rotate=180.0
        show_motion "leaf" "leaf" 0.2 0.0 0.0 0.5 0.1 50 none
        pause
        tween "box" scale=5000.0 y=2.0
        pause })");
    const Screenshot shot = desk.look();
    CHECK(is_near(shot.at(0.01, 0.99), kBlue));
    // 96x54 pixels are a tenth of the screen each way.
    CHECK(is_near(shot.at(0.155, 0.405), kRed));
    CHECK(is_near(shot.at(0.245, 0.495), kRed));
    CHECK(is_near(shot.at(0.145, 0.45), kBlue));
    CHECK(is_near(shot.at(0.2, 0.505), kBlue));
    CHECK(is_near(shot.at(0.8, 0.35), kRed));
    CHECK(is_near(shot.at(0.8, 0.25), kBlue));
    CHECK(is_near(shot.at(0.505, 0.105), kGreen));
    CHECK(is_near(shot.at(0.695, 0.295), kGreen));
    CHECK(is_near(shot.at(0.705, 0.2), kBlue));
    desk.press("space");
    CHECK(is_near(desk.glance().at(0.95, 0.6), kRed));
}

TEST_CASE("a resized window is letterboxed, and clicks follow", "[stage]") {
    Desk desk;
    desk.play(R"(scene a { set_background "#00f"
        choice { "Left" { "Went left." }
            "Right" { "Went right." } } })");
    desk.act({"windowsize", std::to_string(x_window_id(desk.shell().display().window())), "480", "480"});
    const Screenshot shot = desk.look();
    CHECK(shot.width == 480);
    CHECK(shot.at(0.5, 0.2) == 0);
    CHECK(is_near(shot.at(0.01, 0.24), kBlue));
    CHECK(shot.at(0.5, 0.8) == 0);
    desk.click("Right");
    CHECK(desk.line() == "Went right.");
}

TEST_CASE("transitions mix the two pictures, a mask's dark parts first", "[stage]") {
    Desk desk;
    desk.write_picture("graphics/mask.png", 64, 4, [](sdl::Point p) { return p.x < 32 ? sdl::kBlack : sdl::kWhite; });
    desk.play(R"(scene a { set_background "#f00"
        pause
        with fade=100000000 { set_background "#00f" }
        pause
        with fade=100000000 mask="mask" { set_background "#0f0" }
        pause })");
    const auto half_way = [&] {
        desk.send({"key", "space"});
        desk.run_until([&] { return !desk.shell().loading(); });
        desk.game().tick(50'000'000);
        desk.send({"key", "shift"});
        return desk.glance();
    };
    CHECK(is_near(half_way().at(0.5, 0.5), {128, 0, 128}));
    desk.press("space");
    const Screenshot masked = half_way();
    CHECK(is_near(masked.at(0.25, 0.5), kGreen));
    CHECK(is_near(masked.at(0.75, 0.5), kBlue));
}

TEST_CASE("a sprite is clicked where it is solid", "[stage]") {
    Desk desk;
    desk.write_picture("graphics/ring.png", 200, 200,
                       [](sdl::Point p) { return std::abs(p.x - 100) > 50 ? kRed : kRed.faded(0); });
    desk.play(R"(scene a { sprite "ring" "ring" x=0.5 y=0.4
        choice { "Take the ring" sprite="ring" { "Taken." }
            "Take the ghost" sprite="ghost" { } } })");
    CHECK(desk.offers("Take the ghost"));
    desk.click_at(0.5, 0.12);
    CHECK(desk.game().pause()->kind == Pause::Kind::choice);
    desk.click_at(0.58, 0.2);
    CHECK(desk.line() == "Taken.");
}

TEST_CASE("a missing or damaged asset gives a placeholder and one message", "[stage]") {
    Desk desk;
    desk.write("graphics/torn.png", "\x89PNG\r\n\x1a\n and no more");
    desk.write("audio/torn.ogg", "OggS and no more");
    desk.write_picture("graphics/gone.png", kRed);
    desk.open(R"(scene a { set_background "#00f"
        sprite "a" "torn" x=0.5 y=0.7
        music "torn"
        sound "torn" loop=on
        "One." voice="torn"
        set_background "gone"
        sprite "b" "torn"
        choice "Two." { "Go" { } } })");
    std::filesystem::remove(desk.folder() / "graphics/gone.png");
    desk.reopen();
    desk.click("Start");
    CHECK(is_near(desk.glance().at(0.1, 0.6), kBlue));
    CHECK_FALSE(is_near(desk.glance().at(0.5, 0.6), kBlue));
    desk.shell().settings().auto_speed = 1;
    desk.press("a");
    CHECK(desk.line() == "Two.");
    CHECK(desk.shell().reported() ==
          std::set<std::string>{"graphics/gone.png is missing",
                                "graphics/torn.png is damaged, or not a PNG, JPEG or WebP picture",
                                "audio/torn.ogg is damaged, or not a WAV, Ogg, Opus or MP3 sound"});
}

TEST_CASE("assets come from a zip too", "[stage]") {
    Desk desk;
    desk.write_picture("graphics/море.png", kBlue);
    desk.flags.assets = desk.folder() / "game.pak";
    run_tool({"python3", "-m", "zipfile", "-c", desk.flags.assets, desk.folder() / "graphics"});
    desk.play(R"(scene a { set_background "море" ; "One." })");
    CHECK(is_near(desk.look().at(0.5, 0.3), kBlue));

    desk.write("game.pak", "torn");
    desk.reopen();
    CHECK(desk.shell().reported().contains("cannot read the assets in " + desk.flags.assets +
                                           ": it is damaged, or neither a folder nor a zip"));
}

TEST_CASE("pictures are decoded ahead, and released when their scene is past", "[stage]") {
    Desk desk;
    for (const char* name : {"a", "b", "c"}) desk.write_picture(std::string("graphics/") + name + ".png", kBlue);
    desk.play(R"(scene a { set_background "a" ; "A." ; jump b }
        scene b { set_background "b" ; "B." ; jump c }
        scene c { set_background "c" ; "C." })");
    desk.settle();
    CHECK(desk.shell().images().get("graphics/b.png"));
    const std::weak_ptr<sdl::Image> first = desk.shell().images().get("graphics/a.png");
    CHECK_FALSE(first.expired());
    desk.press("space space");
    CHECK(first.expired());
}

}  // namespace ssf::testing
