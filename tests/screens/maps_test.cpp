#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "runtime/sdl/media/pixels.h"
#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

constexpr sdl::Color kGrass{0, 160, 0}, kWall{90, 90, 90}, kRoof{200, 100, 0}, kYellow{255, 255, 0};
// A sheet's rows.
constexpr std::array<sdl::Color, 4> kFacings = {{{255, 0, 255}, {0, 255, 255}, {255, 128, 128}, {128, 128, 255}}};

// Tiles of 20 pixels: grass, a wall, a roof, one whose top left quarter is red, and blue.
void write_map_art(const Desk& desk) {
    desk.write_picture("maps/tiles.png", 100, 20, [](sdl::Point at) {
        const std::array colors = {kGrass, kWall, kRoof, at.x < 70 && at.y < 10 ? kRed : sdl::kWhite, kBlue};
        return colors.at(static_cast<std::size_t>(at.x / 20));
    });
    desk.write_picture("graphics/hero.png", 60, 80,
                       [](sdl::Point at) { return kFacings.at(static_cast<std::size_t>(at.y / 20)); });
    desk.write_picture("graphics/yellow.png", 60, 80, [](sdl::Point) { return kYellow; });
}

std::string thing(std::string_view name, int x, int y, std::string_view more = "", std::string_view properties = "") {
    const bool is_tile = more.find("gid") != std::string_view::npos;
    return fmt::format(
        R"(<object name="{}" x="{}" y="{}" width="20" height="20" {}><properties>{}</properties></object>)", name,
        x * 20, (y + (is_tile ? 1 : 0)) * 20, more, properties);
}

constexpr std::string_view kSolid = R"(<property name="solid" type="bool" value="true"/>)";

// `#` is a wall and `^` a roof. `q` is the quartered tile, `h`, `v` and `d` are its flips, and `~` is animated.
void write_map(const Desk& desk, const std::vector<std::string>& rows, const std::string& objects,
               const std::string& name = "yard") {
    const std::map<char, std::uint32_t> tiles = {{'#', 2},
                                                 {'q', 4},
                                                 {'h', 4 | abi::kFlippedAcross},
                                                 {'v', 4 | abi::kFlippedDown},
                                                 {'d', 4 | abi::kFlippedDiagonally | abi::kFlippedAcross},
                                                 {'~', 5}};
    std::string ground, roofs;
    for (const std::string& row : rows) {
        for (const char cell : row) {
            ground += fmt::format("{}{}", ground.empty() ? "" : ",", tiles.contains(cell) ? tiles.at(cell) : 1);
            roofs += fmt::format("{}{}", roofs.empty() ? "" : ",", cell == '^' ? 3 : 0);
        }
    }
    const std::string size = fmt::format(R"(width="{}" height="{}")", rows[0].size(), rows.size());
    const bool moves = std::ranges::any_of(rows, [](const std::string& row) { return row.find('~') != row.npos; });
    desk.write(
        "maps/" + name + ".tmx",
        fmt::format(R"(<map orientation="orthogonal" {0} tilewidth="20" tileheight="20" backgroundcolor="#000080">
        <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="5" columns="5">
        <image source="tiles.png" width="100" height="20"/><tile id="1"><properties>{1}</properties></tile>{5}</tileset>
        <layer name="ground" {0}><data encoding="csv">{2}</data></layer><objectgroup name="things">{3}</objectgroup>
        <layer name="roofs" {0}><data encoding="csv">{4}</data></layer></map>)",
                    size, kSolid, ground, objects, roofs,
                    moves ? R"(<tile id="4"><animation><frame tileid="4" duration="200"/>
                               <frame tileid="2" duration="200"/></animation></tile>)"
                          : ""));
}

// At a scale of 3, the window shows 16 by 9 cells.
const std::vector<std::string> kYard = {
    "################",  //
    "#......#.......#",  //
    "#......#.......#",  //
    "#......#.......#",  //
    "#..............#",  //
    "#......#.......#",  //
    "#.^....#.......#",  //
    "#......#.......#",  //
    "################",
};
const std::string kYardThings = thing("start", 2, 2) + thing("lever", 4, 1, R"(gid="5")", kSolid) +
                                thing("gate", 7, 4, R"(gid="3")", kSolid) + thing("pit", 4, 4) +
                                thing("left", 10, 2, R"(type="coins" gid="5")") +
                                thing("right", 12, 2, R"(type="coins" gid="5")") + thing("road", 14, 7);
constexpr std::string_view kYardStory = R"(var falls = 0
    scene yard {
    tile_map "yard" at="start" sheet="hero" scale=3
    while on {
        choice {
            "Pull the lever" once object="lever" { "Clank."; map_object "gate" shown=off }
            "Fall" object="pit" touch { falls += 1; "Ouch." }
            "Take it" object="coins" met=coin { "The ${coin} one." }
            "Leave" object="road" touch { ending "away" }
            "Rest" { "Rested." }
        }
    }
})";

Cell player_of(Desk& desk) {
    const Maps& maps = desk.game().stage().maps;
    return maps.find(maps.current)->player.value_or(Cell{-1, -1});
}

void click_cell(Desk& desk, double x, double y) { desk.click_at((x + 0.5) / 16, (y + 0.5) / 9); }

// Before any time has passed for the story.
void click_at_once(Desk& desk, int x, int y) {
    SDL_Event click{.type = SDL_MOUSEBUTTONDOWN};
    click.button.button = SDL_BUTTON_LEFT;
    click.button.x = x * 60 + 30;
    click.button.y = y * 60 + 30;
    desk.push(click);
}

bool is_at(const Screenshot& shot, double x, double y, sdl::Color color) {
    return is_near(shot.at((x + 0.5) / 16, (y + 0.5) / 9), color);
}

bool is_walking(Desk& desk) { return desk.game().pause() != nullptr && desk.game().pause()->walks; }

void open_yard(Desk& desk, std::string_view script = kYardStory) {
    write_map_art(desk);
    write_map(desk, kYard, kYardThings);
    desk.play(script);
    desk.settle();
}

}  // namespace

TEST_CASE("a map game is played by keys and clicks, saved, rolled back and patched", "[maps]") {
    Desk desk;
    open_yard(desk);
    CHECK(is_at(desk.look(), 2, 2, kFacings[0]));
    CHECK_FALSE(desk.offers("Pull the lever"));

    desk.press("Right d w w");
    CHECK(player_of(desk) == Cell{4, 2});
    CHECK(is_at(desk.look(), 4, 2, kFacings[3]));
    CHECK(desk.shows("Pull the lever"));
    // The gate is shut, so a click beyond it leads only that far.
    click_cell(desk, 9, 4);
    CHECK(player_of(desk) == Cell{6, 4});
    CHECK_FALSE(desk.shows("Pull the lever"));
    desk.press("1 Return");
    REQUIRE(is_walking(desk));

    // The way back goes round the pit.
    click_cell(desk, 2, 4);
    CHECK(player_of(desk) == Cell{2, 4});
    click_cell(desk, 4, 1);
    REQUIRE(desk.line() == "Clank.");
    const Cell at_lever = player_of(desk);
    desk.press("a Return");
    CHECK(desk.shell().session().pacer().mode() == Pacer::Mode::manual);
    CHECK(is_at(desk.look(), 7, 4, kGrass));

    click_cell(desk, 11, 2);
    desk.press("F5 Left Right Return");
    CHECK(desk.line() == "The right one.");
    desk.press("Prior Prior Prior");
    CHECK(player_of(desk) == at_lever);
    CHECK(is_at(desk.look(), 7, 4, kRoof));

    std::vector<std::string> patched = kYard;
    patched[2][11] = patched[3][11] = patched[1][11] = '#';
    write_map(desk, patched, kYardThings);
    desk.open(kYardStory);
    desk.shell().session().load(std::string(sdl::kQuickSlot));
    desk.press("shift");
    const Cell moved = player_of(desk);
    CHECK(std::abs(moved.x - 11) == 1);
    CHECK(moved.y == 2);
    CHECK(is_at(desk.look(), 11, 2, kWall));
    click_cell(desk, 14, 7);
    CHECK(desk.game().has_seen_ending("away"));
}

TEST_CASE("a touch counts once until the player has left, and a held key walks on", "[maps]") {
    Desk desk;
    open_yard(desk);
    click_cell(desk, 1, 4);
    desk.send({"keydown", "Right"});
    desk.run_until([&] { return desk.line() == "Ouch."; });
    desk.act({"keyup", "Right"});
    CHECK(player_of(desk) == Cell{4, 4});
    desk.press("Prior");
    CHECK(is_walking(desk));
    CHECK(player_of(desk) == Cell{4, 4});
    CHECK(is_at(desk.look(), 4, 4, kFacings[0]));
    desk.press("Up");
    CHECK_FALSE(is_at(desk.look(), 4, 4, kGrass));
    desk.press("Down");
    CHECK(desk.line() == "Ouch.");
    desk.press("Return");
    CHECK(is_walking(desk));
    CHECK(desk.game().get("falls") == Value(std::int64_t{1}));

    SDL_Event stick{.type = SDL_CONTROLLERAXISMOTION};
    stick.caxis.axis = SDL_CONTROLLER_AXIS_LEFTY;
    stick.caxis.value = SDL_JOYSTICK_AXIS_MAX;
    desk.push(stick);
    CHECK(player_of(desk) == Cell{4, 7});
    stick.caxis.value = 0;
    desk.push(stick);

    // Leaving the game keeps a walk, though no pause has passed.
    desk.shell().keep_all();
    desk.press("Left");
    desk.shell().keep_all();
    desk.reopen();
    desk.settle();
    desk.click("Continue");
    CHECK(player_of(desk) == Cell{3, 7});
}

TEST_CASE("what is solid is touched by a bump, once for each press", "[maps]") {
    Desk desk;
    open_yard(desk, R"(scene a { tile_map "yard" at="pit" scale=3
        while on { choice { "Knock" object="gate" touch { "Shut." }; "Pull" object="lever" needs off { } } } })");
    CHECK_FALSE(desk.shows("Pull"));
    desk.send({"keydown", "Right"});
    desk.run_until([&] { return desk.line() == "Shut."; });
    desk.press("Return");
    CHECK(is_walking(desk));
    desk.act({"keyup", "Right"});
    desk.press("Right");
    CHECK(desk.line() == "Shut.");
    CHECK(player_of(desk) == Cell{6, 4});
}

TEST_CASE("a walk goes on through a timeout, and through an edit of the map", "[maps]") {
    constexpr std::string_view kTicking = R"(var ticks = 0
        scene a { tile_map "yard" scale=3
        while ticks < 2 { choice { "Fall" object="pit" touch { }; timeout 170 { ticks += 1 } } }
        choice { "Fall" object="pit" touch { "Ouch." } } })";
    Playable edited;
    Desk desk;
    open_yard(desk, R"(scene a { tile_map "yard" scale=3; choice { "Fall" object="pit" touch { "Ouch." } } })");
    desk.press("Down");
    write_map(desk, kYard, thing("start", 2, 2) + thing("pit", 2, 4));
    edited = desk.compile(R"(scene a { tile_map "yard" scale=3; choice { "Fall" object="pit" touch { "Ouch." } } })");
    desk.shell().reload(*edited);
    desk.press("Down");
    CHECK(desk.line() == "Ouch.");

    desk.play(kTicking);
    desk.settle();
    REQUIRE(desk.game().back(2) == 2);
    click_at_once(desk, 14, 2);
    CHECK(desk.game().get("ticks") == Value(std::int64_t{2}));
    CHECK(player_of(desk) == Cell{14, 2});
}

TEST_CASE("a dissolve leaves the map as it was, and a thumbnail shows it", "[maps]") {
    Desk desk;
    open_yard(desk, R"(scene a { tile_map "yard" sheet="hero" scale=3; pause
        with fade=600000 { tile_map "yard" at="road"; map_object "gate" shown=off }
        pause })");
    desk.send({"key", "space"});
    const std::uint64_t drawn = desk.shell().frames_drawn();
    desk.run_until([&] { return desk.shell().frames_drawn() > drawn + 1; });
    REQUIRE(desk.game().acting());
    CHECK(is_at(desk.glance(), 2, 2, kFacings[0]));
    CHECK(is_at(desk.glance(), 7, 4, kRoof));
    const sdl::Surface small = desk.shell().thumbnail(160);
    CHECK(is_near(sdl::row_of(*small, 75)[145], kFacings[0]));
    CHECK(is_near(sdl::row_of(*small, 45)[75], kGrass));
}

TEST_CASE("on a map, buttons are reached by keys, and options are listed where it cannot be seen", "[maps]") {
    Desk desk;
    SECTION("by keys and a gamepad") {
        open_yard(desk);
        desk.press("Tab Down");
        CHECK(desk.focused() == "Rest");
        desk.press("Escape Down");
        CHECK(player_of(desk) == Cell{2, 3});
        desk.press_pad({SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_A});
        CHECK(desk.line() == "Rested.");
    }
    SECTION("with the map hidden") {
        open_yard(desk, R"(scene a { tile_map "yard"; hide "map"; choice { "Pull" object="lever" { "Clank." } } })");
        desk.click("Pull");
        CHECK(desk.line() == "Clank.");
    }
    SECTION("under self-voicing") {
        desk.speech = std::make_shared<FakeSpeech>();
        open_yard(desk);
        desk.press("v");
        desk.click("Pull the lever");
        CHECK(desk.line() == "Clank.");
    }
    SECTION("with a story's own screen for choices, a line and a timeout") {
        open_yard(desk, R"(screen player_choices {
                for option in current_choice().options { button option.words { pick_option option.number } } }
            scene a { tile_map "yard" scale=3
                choice "Where?" { "Pull" object="lever" { }; "Wait" { } }
                choice { "Pull" object="lever" { }; timeout 50 { "Late." } } })");
        desk.press("Down");
        CHECK(player_of(desk) == Cell{2, 3});
        CHECK_FALSE(desk.offers("Pull"));
        desk.click("Wait");
        CHECK(desk.line() == "Late.");
    }
}

TEST_CASE("a map's layers, flips and objects are drawn in order, and it is a sprite like any other", "[maps]") {
    Desk desk;
    write_map_art(desk);
    write_map(desk, {"qhvd..", ".^....", "......", "......", "......"},
              thing("start", 1, 1) + thing("box", 3, 2, R"(gid="5")") +
                  thing("turned", 4, 3, R"(gid="4" rotation="90")") +
                  R"(<object name="tall" gid="3" x="0" y="80" width="20" height="40"/>)" + thing("behind", 0, 2));
    write_map(desk, {"~"}, "", "pond");
    desk.play(R"(scene a { tile_map "yard" sheet="hero" scale=3
        "Plain."
        map_object "box" image="yellow"; map_walk "player" "behind" ms=60000
        "Walked."
        tween "map" tint="#ff0000"
        "Tinted."
        tween "map" tint="#ffffff" saturation=0; camera zoom=2
        "Grey."
        clear; camera zoom=1
        with fade=50 { tile_map "pond" scale=9; map_object "player" shown=off }
        "Pond." })");
    // The map is in the middle, from the window's cell 5, 2.
    Screenshot shot = desk.look();
    CHECK(is_at(shot, 4, 2, {0, 0, 128}));
    CHECK(is_at(shot, 4.75, 1.75, kRed));
    CHECK(is_at(shot, 6.25, 1.75, kRed));
    CHECK(is_at(shot, 6.75, 2.25, kRed));
    CHECK(is_at(shot, 8.25, 1.75, kRed));
    CHECK(is_at(shot, 6, 3, kRoof));
    CHECK(is_at(shot, 8, 4, kBlue));
    CHECK(is_at(shot, 9.25, 5.75, kRed));

    desk.send({"key", "space"});
    REQUIRE(desk.game().acting());
    desk.press("space");
    REQUIRE(desk.line() == "Walked.");
    shot = desk.look();
    CHECK(is_at(shot, 8, 4, kYellow));
    CHECK(is_at(shot, 5, 4, kRoof));
    desk.press("space");
    CHECK(is_at(desk.look(), 8, 4, kRed));
    desk.press("space");
    const std::uint32_t grey = desk.look().at(0.97, 0.2);
    CHECK((grey >> 16U) == (grey & 0xFFU));
    desk.send({"key", "space"});
    for (const sdl::Color frame : {kBlue, kRoof, kBlue})
        desk.run_until([&] { return is_near(desk.glance().at(0.5, 0.5), frame); });
    CHECK(desk.shell().reported().empty());
}

TEST_CASE("the camera follows to the edges, and leaves no seams at any scale", "[maps]") {
    Desk desk;
    write_map_art(desk);
    write_map(desk, std::vector(60, std::string(60, '.')), thing("start", 30, 30) + thing("corner", 0, 0));
    desk.play(R"(scene a { tile_map "yard" sheet="hero" scale=1.37; map_object "player" shown=off
        pause
        map_object "player" shown=on
        pause
        map_walk "player" "corner" ms=50
        pause })");
    CHECK(std::ranges::all_of(desk.look().pixels, [](std::uint32_t pixel) { return is_near(pixel, kGrass); }));
    desk.press("space");
    CHECK(is_near(desk.look().at(0.5, 0.5), kFacings[0]));
    desk.press("space");
    CHECK_FALSE(is_near(desk.look().at(0.01, 0.02), kGrass));
    CHECK(is_near(desk.look().at(0.5, 0.5), kGrass));
}

TEST_CASE("a patrol walks into the player once, stands still for a line, and is caught by a click", "[maps]") {
    Desk desk;
    write_map_art(desk);
    const auto guard = [](std::string_view name, int y, int speed) {
        return fmt::format(R"(<object name="{}" x="30" y="{}"><properties><property name="sheet" value="yellow"/>
            <property name="speed" type="float" value="{}"/></properties><polyline points="0,0 100,0"/></object>)",
                           name, y * 20 + 10, speed);
    };
    write_map(desk, kYard, thing("start", 5, 2) + guard("guard", 2, 3) + guard("snail", 5, 1));
    desk.play(R"(scene a { tile_map "yard" scale=3
        choice { "Meet" object="guard" touch { "Halt." } }
        choice { "Meet" object="guard" touch { "Again." } }
        map_object "guard" shown=off
        choice { "Greet" object="snail" { "Hello." } } })");
    desk.run_until([&] { return desk.line() == "Halt."; });
    CHECK(player_of(desk) == Cell{5, 2});
    const Screenshot stopped = desk.look();
    CHECK((desk.look() == stopped));
    desk.send({"key", "space"});
    CHECK(is_walking(desk));
    desk.run_until([&] { return desk.line() == "Again."; });

    const Screenshot shot = desk.look();
    int x = 1;
    while (x < 7 && !is_at(shot, x, 5, kYellow)) ++x;
    REQUIRE(x < 7);
    desk.game().advance();
    click_at_once(desk, x, 5);
    CHECK(desk.line() == "Hello.");
}

}  // namespace ssf::testing
