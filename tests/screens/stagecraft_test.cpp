#include <catch2/catch.hpp>

#include "runtime/sdl/media/pixels.h"
#include "tests/screens/desk.h"
#include "tests/screens/recordings.h"

namespace ssf::testing {
namespace {

using sdl::Color;

constexpr Color kClear{0, 0, 0, 0};

// On a clear canvas of 96x54, as a layer is.
void write_patch(const Desk& desk, const std::string& path, Color color, sdl::Rect where) {
    desk.write_picture(path, 96, 54, [=](sdl::Point at) { return where.contains(at) ? color : kClear; });
}

// Her body is red. From its top left corner lie her face, eyelids, mouth and hat, each a quarter of its width.
constexpr std::string_view kAnna = R"(enum Rank { none, gold }
    var rank = Rank.none
    character anna "Anna" dim=0.5 portrait=on {
        layer body
        layer face default=calm
        layer eyelids when=blinking
        layer mouth when=talking
        layer extras many=on
        layer badge follows=rank
    }
    character ben "Ben" box="#0000ff"
    )";

void write_pictures(const Desk& desk) {
    write_patch(desk, "graphics/anna/body.png", kRed, {0, 0, 96, 54});
    write_patch(desk, "graphics/anna/face/calm.png", kGreen, {0, 0, 24, 20});
    write_patch(desk, "graphics/anna/face/sad.png", kBlue, {0, 0, 24, 20});
    write_patch(desk, "graphics/anna/eyelids.png", sdl::kBlack, {24, 0, 24, 20});
    write_patch(desk, "graphics/anna/mouth/sad.png", sdl::kBlack, {48, 0, 24, 20});
    write_patch(desk, "graphics/anna/extras/hat.png", sdl::kWhite, {72, 0, 24, 20});
    write_patch(desk, "graphics/anna/badge/gold.png", {255, 255, 0}, {0, 30, 24, 20});
    desk.write_picture("graphics/red.png", kRed);
    desk.write_picture("graphics/green.png", kGreen);
    desk.write_picture("graphics/halves.png", 96, 54, [](sdl::Point at) { return at.x < 48 ? kRed : kGreen; });
    for (const auto& [name, color] : {std::pair{"1", kRed}, {"2", kGreen}, {"10", kBlue}})
        desk.write_picture(std::string("graphics/steps/") + name + ".png", color);
}

// Shown four times its size at the top of the screen, so that each patch is a tenth of it wide.
constexpr std::string_view kShowAnna = R"(sprite "anna" "anna" x=0 y=0 anchor="top_left" scale=4)";
constexpr double kFace = 0.05, kEyelids = 0.15, kMouth = 0.25, kHat = 0.35, kHead = 0.05;

std::string story_of(std::string_view body) {
    return std::string(kAnna) + "scene a {\nset_background \"#000\"\n" + std::string(body) + "\n}";
}

// Red for a second, then green for one, with a tone.
void write_video(const Desk& desk, const std::string& picture, const std::string& sound) {
    desk.write("video/clip.webm", "");
    run_tool({"ffmpeg", "-y", "-f", "lavfi", "-i",
              "color=0xff0000:161x91:10:1[a];color=0x00ff00:161x91:10:1[b];[a][b]concat", "-f", "lavfi", "-i",
              "sine=d=2", "-pix_fmt", "yuv420p", "-c:v", picture, "-c:a", sound, desk.folder() / "video/clip.webm"});
}

void wait_for_color(Desk& desk, double x, double y, Color color) {
    desk.run_until([&] { return is_near(desk.glance().at(x, y), color); });
}

// Every picture has its smooth copy, and nothing is on its way anywhere.
Screenshot at_rest(Desk& desk) {
    desk.settle();
    return desk.look();
}

}  // namespace

TEST_CASE("a pause looks the same after slow play, skipping, a load and a rollback", "[stagecraft]") {
    const std::string feature = GENERATE(
        R"(enter "c" "cara coat" at_left by="left" ms=60
           sprite "b" "red" x=0.7 y=0.5 fade=60
           sprite "f" "green" parent="b" scale=0.5
           tween "b" alpha=0.5 tint="#8080ff" ms=60
           hop "c" ms=60
           enter "cara" "cara" at_right ms=60
           cara coat "Dimmed: the other."
           dora "Dimmed: both.")",
        R"(sprite "h" "halves" y=0.5 flip=on anchor="center" blend="add" depth=0.5
           tween "h" width=0.4 crop_width=0.8 saturation=0.3 brightness=1.4 blur=6 ms=60
           text_sprite "t" "Part [b]two[/b]" y=0.2 fade=60
           camera dx=0.1 zoom=1.3 rotate=8 ms=60)",
        R"(sprite "s" "steps/" x=0.2 y=0.5 fps=50 loop=off
           sprite "t" "halves" y=0.5 columns=2 fps=50 loop=off
           sprite "v" "video/clip" x=0.8 y=0.5 loop=off
           video "clip" ms=60
           with fade=60 by="iris_open" { set_background "green" })");
    Desk desk;
    write_pictures(desk);
    write_patch(desk, "graphics/cara/body.png", kRed, {0, 0, 96, 54});
    write_patch(desk, "graphics/cara/outfit/coat.png", kBlue, {0, 0, 50, 30});
    write_video(desk, "libvpx", "libvorbis");
    desk.play(R"(character cara "Cara" dim=0.5 { layer body; layer outfit }
        character dora "Dora"
        scene a { set_background "halves"
        "Before."
        )" + feature +
              "\nchoice \"Here.\" { \"On\" { clear; camera zoom=2; \"After.\" } } }");
    const auto is_here = [&] { return desk.game().pause() != nullptr && desk.line() == "Here."; };
    const Screenshot before = at_rest(desk);
    while (!is_here()) desk.press("space");
    const Screenshot slow = at_rest(desk);
    REQUIRE_FALSE(slow == before);
    const std::string saved = desk.game().save_to_bytes();

    desk.press("1");
    REQUIRE(desk.line() == "After.");
    desk.press("Prior");
    CHECK((at_rest(desk) == slow));

    desk.reopen();
    desk.shell().start_game();
    desk.settle();
    desk.press("Tab");
    REQUIRE(is_here());
    CHECK((at_rest(desk) == slow));

    desk.reopen();
    desk.game().load_from_bytes(saved);
    desk.send({"key", "shift"});
    CHECK((at_rest(desk) == slow));
}

TEST_CASE("a layered character takes attributes, follows a variable, blinks, talks and listens", "[stagecraft]") {
    Desk desk;
    write_pictures(desk);
    desk.typewriter = true;
    desk.write("manifest.smf", "resolution = 960x540; sl_version_req = 2.1.0;");
    desk.play(story_of(std::string(kShowAnna) + R"(
        pause
        rank = Rank.gold
        anna sad hat "[speed=0.1]A line that takes a while to type.[/speed][wait=60000]."
        ben "Mine."
        anna no_hat "Off.")"));
    wait_for_color(desk, kFace, kHead, kGreen);
    CHECK(is_near(desk.glance().at(kHat, kHead), kRed));
    CHECK(is_near(desk.glance().at(kFace, 0.3), kRed));
    wait_for_color(desk, kEyelids, kHead, sdl::kBlack);
    wait_for_color(desk, kEyelids, kHead, kRed);

    desk.send({"key", "space"});
    wait_for_color(desk, kMouth, kHead, sdl::kBlack);
    wait_for_color(desk, kMouth, kHead, kRed);
    const Screenshot dressed = desk.glance();
    CHECK(is_near(dressed.at(kFace, kHead), kBlue));
    CHECK(is_near(dressed.at(kHat, kHead), sdl::kWhite));
    CHECK(is_near(dressed.at(kFace, 0.3), {255, 255, 0}));
    // The middle of her portrait.
    CHECK(is_near(dressed.at(0.14, 0.88), kRed));

    desk.game().advance();
    wait_for_color(desk, kHat, kHead, {128, 128, 128});
    CHECK(is_near(desk.glance().at(0.8, 0.88), kBlue));
    desk.game().advance();
    wait_for_color(desk, kHat, kHead, kRed);
    CHECK(is_near(desk.glance().at(kFace, kHead), kBlue));
}

TEST_CASE("a sprite and its children fade, tint and add as one", "[stagecraft]") {
    Desk desk;
    write_pictures(desk);
    desk.play(story_of(R"(set_background "#000080"
        sprite "body" "red" y=0.5 scale=3
        sprite "face" "green" parent="body" scale=0.5
        tween "body" alpha=0.5
        pause
        tween "body" alpha=1 tint="#808080"
        pause
        sprite "body" tint="#fff" blend="add"
        pause)"));
    CHECK(is_near(desk.look().at(0.5, 0.45), {0, 128, 64}));
    CHECK(is_near(desk.look().at(0.38, 0.25), {128, 0, 64}));
    desk.press("space");
    CHECK(is_near(desk.look().at(0.5, 0.45), {0, 128, 0}));
    desk.press("space");
    CHECK(is_near(desk.look().at(0.5, 0.45), {0, 255, 128}));
}

TEST_CASE("flip, crop, size, colour, blur and the camera put each pixel where CSS would", "[stagecraft]") {
    struct Case {
        const char* commands;
        double x, y;
        Color wanted;
    };
    const Case cases[] = {
        {"sprite \"s\" flip=on", 0.4, 0.3, kGreen},
        {"sprite \"s\" scale=-1", 0.4, 0.3, kGreen},
        {"sprite \"s\" crop_x=0.5 crop_width=0.5", 0.3, 0.3, kGreen},
        {"sprite \"s\" fit=\"contain\" height=0.1", 0.4, 0.3, sdl::kBlack},
        {"sprite \"s\" fit=\"cover\" width=0.1", 0.4, 0.3, sdl::kBlack},
        {"sprite \"s\" anchor=\"top_left\"", 0.6, 0.4, kRed},
        {"sprite \"s\" saturation=0", 0.4, 0.3, {54, 54, 54}},
        {"sprite \"s\" saturation=0 brightness=2", 0.4, 0.3, {108, 108, 108}},
        {"sprite \"s\" blur=20", 0.4995, 0.3, {128, 128, 0}},
        {"camera zoom=2", 0.05, 0.1, kRed},
        {"camera rotate=180", 0.4, 0.7, kGreen},
        {"sprite \"s\" depth=0; camera x=0.4", 0.6, 0.3, kGreen},
        {"sprite \"s\" depth=0.5; camera x=0.4", 0.65, 0.3, kRed},
    };
    std::string body;
    for (const Case& one : cases) {
        body +=
            "clear; camera x=0 zoom=1 rotate=0\nsprite \"s\" \"halves\" y=0.3 anchor=\"center\" width=0.5 height=0.5\n";
        body.append(one.commands) += "\npause\n";
    }
    Desk desk;
    write_pictures(desk);
    desk.play(story_of(body));
    for (const Case& one : cases) {
        INFO(one.commands);
        CHECK(is_near(desk.look().at(one.x, one.y), one.wanted));
        desk.press("space");
    }
}

TEST_CASE("frames come in order from a folder, a sheet, an animated WebP and a looping video", "[stagecraft]") {
    Desk desk;
    write_pictures(desk);
    const std::filesystem::path steps = desk.folder() / "graphics/steps";
    run_tool({"img2webp", "-d", "300", steps / "1.png", steps / "2.png", steps / "10.png", "-o",
              desk.folder() / "graphics/moving.webp"});
    write_video(desk, "libvpx-vp9", "libopus");
    desk.play(story_of(R"(sprite "f" "steps/" x=0.2 y=0.3 fps=3 loop=off
        sprite "w" "moving" x=0.4 y=0.3
        sprite "s" "halves" x=0.6 y=0.3 columns=2 fps=3
        sprite "v" "video/clip" x=0.8 y=0.3
        pause)"));
    for (const Color color : {kBlue, kRed, kGreen}) wait_for_color(desk, 0.4, 0.25, color);
    for (const double x : {0.6, 0.8}) {
        for (const Color color : {kGreen, kRed}) wait_for_color(desk, x, 0.25, color);
    }
    CHECK(is_near(desk.glance().at(0.2, 0.25), kBlue));
}

TEST_CASE("each transition starts where its name says", "[stagecraft]") {
    // Half-way, the first point has the new picture and the second the old.
    const std::tuple<const char*, sdl::Point, sdl::Point> cases[] = {
        {"wipe_right", {0.1F, 0.3F}, {0.9F, 0.3F}},  {"wipe_up", {0.02F, 0.9F}, {0.5F, 0.1F}},
        {"slide_left", {0.9F, 0.3F}, {0.1F, 0.3F}},  {"slide_down", {0.5F, 0.1F}, {0.02F, 0.9F}},
        {"blinds", {0.01F, 0.3F}, {0.075F, 0.3F}},   {"iris_open", {0.5F, 0.5F}, {0.02F, 0.02F}},
        {"iris_close", {0.02F, 0.02F}, {0.5F, 0.5F}}};
    std::string body;
    for (const auto& one : cases)
        body += std::string("set_background \"#f00\"\npause\ntransition_to \"#00f\" \"") + std::get<0>(one) +
                "\" 100000000\n";
    Desk desk;
    write_pictures(desk);
    desk.play(story_of(body + "pause"));
    for (const auto& [name, changed, waiting] : cases) {
        INFO(name);
        desk.game().advance();
        desk.game().tick(50'000'000);
        desk.shell().redraw();
        desk.send({"key", "shift"});
        const Screenshot shot = desk.glance();
        CHECK(is_near(shot.at(changed.x, changed.y), kBlue));
        CHECK(is_near(shot.at(waiting.x, waiting.y), kRed));
        desk.game().finish_act();
    }
}

TEST_CASE("rain falls, and stands still for reduced motion", "[stagecraft]") {
    Desk desk;
    write_pictures(desk);
    desk.play(story_of("rain\npause"));
    const Screenshot first = desk.glance();
    CHECK(std::ranges::count(first.pixels, 0U) < std::ssize(first.pixels) - 1000);
    desk.run_until([&] { return !(desk.glance() == first); });
    desk.shell().settings().reduced_motion = true;
    desk.send({"key", "shift"});
    desk.settle();
    CHECK(desk.shell().still());
}

TEST_CASE("a video plays through with its subtitles, and a click skips it only if it may", "[video]") {
    const auto [picture, sound] = GENERATE(std::pair{"libvpx", "libvorbis"}, std::pair{"libvpx-vp9", "libopus"});
    Desk desk;
    write_pictures(desk);
    write_video(desk, picture, sound);
    desk.play(story_of(R"("First."
        subtitle 1000 2000 "Green now."
        video "clip" skippable=off
        "Second."
        video "clip" ms=60000
        "Third.")"));
    desk.send({"key", "space"});
    wait_for_color(desk, 0.5, 0.5, kRed);
    CHECK_FALSE(desk.shows("Green now."));
    desk.send({"key", "space"});
    wait_for_color(desk, 0.5, 0.5, kGreen);
    CHECK(desk.shows("Green now."));
    desk.settle();
    CHECK(desk.line() == "Second.");
    desk.send({"key", "space"});
    wait_for_color(desk, 0.5, 0.5, kRed);
    desk.press("space");
    CHECK(desk.line() == "Third.");
    CHECK(desk.shell().reported().empty());
}

TEST_CASE("a video asks for its own frames, when it begins and after a menu", "[video]") {
    Desk desk;
    write_pictures(desk);
    write_video(desk, "libvpx-vp9", "libopus");
    desk.play(story_of(R"("First."; video "clip" ms=60000 skippable=off; "Second.")"));
    const auto goes_on = [&] {
        const auto shown = [&] {
            const sdl::Movie* film = desk.shell().footage().film();
            return film != nullptr ? film->count().shown : 0;
        };
        const std::int64_t wanted = shown() + 3;
        for (int steps = 0; steps < 2000 && shown() < wanted; ++steps) desk.shell().step(10);
        return shown() >= wanted;
    };
    desk.send({"key", "space"});
    CHECK(goes_on());
    desk.press("Escape");
    desk.send({"key", "Escape"});
    CHECK(goes_on());
}

TEST_CASE("a video that is damaged after it was compiled does not hold the story up", "[video]") {
    Desk desk;
    write_pictures(desk);
    write_video(desk, "libvpx-vp9", "libopus");
    desk.play(story_of(R"("First."; video "clip" skippable=off ms=300; "Second.")"));
    const std::string whole = read_file(desk.folder() / "video/clip.webm");
    desk.write("video/clip.webm",
               GENERATE(true, false) ? whole.substr(0, 20) : whole.substr(0, 700) + std::string(5000, 'x'));
    desk.press("space");
    CHECK(desk.line() == "Second.");
    CHECK(desk.shell().reported().contains("video/clip.webm is missing or damaged"));
}

TEST_CASE("markup is drawn, goes on by itself and opens screens", "[stagecraft]") {
    Desk desk;
    write_pictures(desk);
    desk.write("manifest.smf", "resolution = 960x540; sl_version_req = 2.1.0;");
    desk.play(R"(screen entry(word: string) { panel { label "About ${word}" } }
        scene a { set_background "#000"
        "Wait.[next=50]"
        "[link=entry:tarns][size=3][picture=green][/size][/link]"
        "Word"; "[u]Word[/u]"; "[s]Word[/s]"; "[outline=#f00]Word[/outline]"; "[align=right]Word[/align]"
        "[font=monospace]Word[/font]"; "[wave]Word[/wave]"; "[shake]Word[/shake]"; pause })");
    desk.settle();
    wait_for_color(desk, 0.13, 0.83, kGreen);
    desk.click_at(0.13, 0.83);
    CHECK(desk.shows("About tarns"));
    desk.press("Escape k");
    CHECK(desk.shows("About tarns"));
    desk.press("Escape Prior");
    CHECK(desk.line() == "Wait.");
    desk.press("space");
    std::vector<Screenshot> seen;
    for (int line = 0; line < 8; ++line) {
        desk.send({"key", "space"});
        const Screenshot shot = desk.glance();
        CHECK(std::count(seen.begin(), seen.end(), shot) == 0);
        seen.push_back(shot);
        if (line >= 6) desk.run_until([&] { return !(desk.glance() == shot); });
    }
}

}  // namespace ssf::testing
