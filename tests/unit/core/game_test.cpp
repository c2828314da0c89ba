// The API that hosts use.

#include <ssf/game.h>

#include <catch2/catch.hpp>

#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

struct Diary : Listener {
    void on_act_begin() override { text += "("; }
    void on_act_end() override { text += ")"; }
    void on_pause(const Pause& pause) override { text += "<" + pause.text.plain() + ">"; }
    void on_scene(std::string_view scene, bool by_goto) override { text.append(by_goto ? "goto " : "#").append(scene); }
    void on_ending(std::string_view name) override { text.append("ending ").append(name); }
    void on_sound(const Sound& /*sound*/) override { text += "~"; }
    void on_restore() override { text += "!"; }

    std::string take() { return std::exchange(text, {}); }
    std::string text;
};

}  // namespace

TEST_CASE("A listener hears acts, scenes and endings, and of a rollback only that it happened") {
    const auto story = compile_story(R"(scene a { sound "x"; "One"; goto b }
scene b { fork wait 10; "Two"; ending "done" })");
    Game game(*story);
    Diary diary;
    game.subscribe(diary);
    game.start();
    CHECK(diary.take() == "!(#a~<One>)");
    game.advance();
    CHECK(diary.take() == "(goto b<Two>");
    game.advance();
    CHECK(diary.take() == ")(ending done<>)");
    CHECK(game.has_seen_ending("done"));
    game.back(2);
    CHECK(diary.take() == "!");
    game.unsubscribe(diary);
    game.advance();
    CHECK(diary.take().empty());
}

TEST_CASE("Skimming passes plain lines as advancing would, unless a second listener would miss them") {
    const auto story = compile_story(R"(character anna "Anna"
scene a { "One"; anna "Two"; "Three"; "Four"; sound "x"; "Five" })");
    Game game(*story);
    std::string printed;
    const auto print = [&](std::string_view speaker, std::string_view text) { printed.append(speaker).append(text); };
    game.start();
    CHECK(game.skim(2, print) == 2);
    CHECK(game.skim(9, print) == 1);
    CHECK(printed == "AnnaTwoThreeFour");
    CHECK(game.pause()->text.plain() == "Four");
    CHECK_FALSE(game.pause()->read);
    CHECK(game.back(3) == 3);
    Diary first, second;
    game.subscribe(first);
    game.subscribe(second);
    CHECK(game.skim(9, print) == 0);
    game.advance();
    CHECK(game.pause()->read);
}

TEST_CASE("Fast-forward leaves out one-shot sounds and voices, and keeps the music") {
    const auto story = compile_story(R"(scene a { "One"; sound "x"; music "m"; "Two" voice="v" })");
    Game game(*story);
    Diary diary;
    game.start();
    game.subscribe(diary);
    game.set_fast_forward(true);
    game.advance();
    CHECK(diary.take() == "(<Two>)");
    CHECK(game.pause()->voice.empty());
    CHECK(!game.music().audio.empty());
}

TEST_CASE("Input that does not fit the pause changes nothing") {
    const auto story = compile_story(R"(scene a { "One"; choice { "Go" { } } })");
    Game game(*story);
    CHECK(!game.advance());
    game.start();
    CHECK(!(game.choose(0) || game.time_out() || game.type("Go") || game.answer(true) || game.interject("nothing")));
    REQUIRE(game.advance());
    CHECK(!(game.advance() || game.choose(1) || game.time_out()));
    CHECK(game.pause()->number == 1);
    REQUIRE(game.choose(0));
    CHECK(!game.advance());
}

TEST_CASE("Two stories, and two games of one, run in one process") {
    const auto counting = compile_story("var n = 0\nscene a { while on { n += 1; \"${n}\" } }");
    const auto doubling = compile_story("var n = 1\nscene a { while on { n *= 2; \"${n}\" } }");
    std::array games{Game(*counting), Game(*doubling), Game(*counting)};
    for (Game& game : games) game.start();
    for (const std::size_t turn : {0, 1, 0, 1, 2, 1, 0}) games.at(turn).advance();
    CHECK(games[0].pause()->text.plain() == "4");
    CHECK(games[1].pause()->text.plain() == "16");
    CHECK(games[2].pause()->text.plain() == "2");
}

TEST_CASE("An extern command animates over its time, is told when it is rushed, and is not run on load") {
    const auto story = compile_story(R"(extern command glow(color: string, ms: int = 400)
scene a { glow "red"; "One" })");
    Game game(*story);
    std::vector<Progress> calls;
    game.bind_command("glow", [&](const auto& arguments, const Progress& progress) {
        CHECK(arguments == std::vector<Value>{"red", std::int64_t{400}});
        calls.push_back(progress);
    });
    game.start();
    game.tick(100);
    game.rush();
    game.load_from_bytes(game.save_to_bytes());
    REQUIRE(calls.size() == 3);
    CHECK((calls[0].first && calls[0].fraction == 0 && !calls[0].done));
    CHECK((!calls[1].first && calls[1].fraction == 0.25 && !calls[1].done));
    CHECK((calls[2].done && calls[2].rushed && calls[2].fraction == 1));

    game.start();
    game.tick(400);
    CHECK((calls.back().done && !calls.back().rushed));
    CHECK_THROWS_AS(game.bind_command("glo", {}), std::invalid_argument);
}

TEST_CASE("An extern command that a rollback cuts short is still told that it is done") {
    const auto story = compile_story("extern command glow(ms: int)\nscene a { \"One\"; fork glow 400; \"Two\" }");
    Game game(*story);
    int running = 0;
    game.bind_command("glow", [&](auto&, const Progress& progress) { running += progress.first - progress.done; });
    game.start();
    game.advance();
    REQUIRE(running == 1);
    game.back(1);
    CHECK(running == 0);
}

TEST_CASE("An extern func is answered at once or later, and a load uses the record") {
    const auto story = compile_story(R"(extern func dice(sides: int) -> int
scene a { let x = dice(6); let y = dice(0); "${x} ${y}" })");
    Game game(*story);
    int calls = 0;
    game.bind_func("dice", [&](const auto& arguments) {
        ++calls;
        return std::get<std::int64_t>(arguments[0]) > 0 ? std::optional(arguments[0]) : std::nullopt;
    });
    game.start();
    game.finish_act();
    REQUIRE(game.pause()->kind == Pause::Kind::external);
    CHECK(!game.answer("three"));
    REQUIRE(game.answer(std::int64_t{3}));
    game.load_from_bytes(game.save_to_bytes());
    CHECK(game.pause()->text.plain() == "6 3");
    CHECK(calls == 2);
}

TEST_CASE("An ambient task moves the picture but not the stage, and a load restarts it") {
    const auto story = compile_story(R"(scene a {
    sprite "cloud" "#fff" x=0
    spawn "drift" { while on { wait 100; tween "cloud" dx=0.25 } }
    "One"
    kill "drift"
    "Two"
})");
    Game game(*story);
    game.animate();
    const auto shown_x = [&] { return game.picture().layers.at(0).sprite.x; };
    game.start();
    game.tick(200);
    CHECK((shown_x() == 0.5 && game.stage().find("cloud")->x == 0 && !game.acting()));
    game.load_from_bytes(game.save_to_bytes());
    CHECK(shown_x() == 0);
    game.tick(100);
    CHECK(shown_x() == 0.25);
    game.advance();
    CHECK(!game.next_change());
}

TEST_CASE("A host that knows nothing of fades is told to stop a sound that fades out") {
    struct Old : Listener {
        void on_stop_sound(std::string_view channel) override { text.append("stop ").append(channel) += ';'; }
        std::string text;
    } old;
    struct New : Old {
        void on_fade_sound(std::string_view channel, std::int64_t ms) override {
            text.append(channel) += ' ' + std::to_string(ms) + ';';
        }
    } newer;
    const auto story = compile_story(R"(scene a { sound "x" channel="a" fade=30; stop_sound "b" 40; stop_sound "c" })");
    Game game(*story);
    game.subscribe(old);
    game.subscribe(newer);
    game.start();
    CHECK(!game.acting());
    CHECK(old.text == "stop a;stop b;stop c;");
    CHECK(newer.text == "a 30;b 40;stop c;");
}

TEST_CASE("The music's queue keeps its latest tracks, and each keeps its number") {
    const auto story = compile_story(R"(scene a { let n = 0
        while n < 101 { queue_music "x" loop_start=n; n += 1 }
        "Full"; queue_music "y"; "Over" })");
    Game game(*story);
    game.start();
    const Music full = game.music();
    CHECK(full.queue.size() == 100);
    CHECK(full.loop_points.start == 0);
    game.advance();
    CHECK(game.music().queue.size() == 100);
    CHECK(game.music().loop_points.start == 1);
    CHECK(game.music().number == full.number + 1);
    CHECK(game.music().queue.back().audio == "audio/y");
}

TEST_CASE("A rush, a load and a rollback leave no half-faded sprite and no later music") {
    const auto story = compile_story(R"(scene a {
    music "first"
    fork sprite "anna" "#fff" fade=400
    "One"
    music "second" fade=900
    fork hide "anna" fade=400
    "Two"
})");
    Game game(*story);
    game.animate();
    game.start();
    game.tick(100);
    REQUIRE(game.picture().layers.at(0).sprite.alpha < 1);
    const Music first = game.music();
    SECTION("rush") { game.rush(); }
    SECTION("load") { game.load_from_bytes(game.save_to_bytes()); }
    SECTION("rollback") {
        game.advance();
        game.tick(100);
        game.back(1);
    }
    CHECK(game.picture().layers.at(0).sprite.alpha == 1);
    CHECK(game.music().audio == first.audio);
    CHECK(!game.next_change());
}

TEST_CASE("The backlog is rebuilt after a load, with the answers") {
    const auto story = compile_story(R"(var name = ""
scene a { "One"; ask name "Who?"; choice { "Go ${name}" { } }; jump b }
scene b { "Two" })");
    Game game(*story);
    game.start();
    REQUIRE((game.advance() && game.type("[b]") && game.choose(0)));
    Game loaded(*story);
    loaded.load_from_bytes(game.save_to_bytes());
    std::string log;
    for (const Pause& pause : loaded.backlog(10)) log += pause.text.plain() + "/" + pause.answer + " ";
    CHECK(log == "One/ Who?/[b] /Go [b] Two/ ");
    CHECK(loaded.backlog(2).size() == 2);
}

TEST_CASE("Options that do not fit the story are refused") {
    const auto story = compile_story("var n = 0\nscene a { \"One\" }");
    const auto make = [&](const std::string& scene, const std::string& name, const std::string& value) {
        return Game(*story, {0, scene, {{name, value}}, {}, {}});
    };
    CHECK_THROWS_WITH(make("b", "n", "1"), Catch::Contains("`b`"));
    CHECK_THROWS_WITH(make("a", "m", "1"), Catch::Contains("`m`"));
    CHECK_THROWS_WITH(make("a", "n", "x"), Catch::Contains("`x`"));
    Game game = make("a", "n", "7");
    game.start();
    CHECK(game.get("n") == Value(std::int64_t{7}));
}

TEST_CASE("Looking ahead changes nothing") {
    const auto story = compile_story(R"(persistent var seen = 0
        scene a { fork wait 500
            "One."
            seen += 1
            choice "Seen ${seen}." { "Go" { } }
            "Two."
            "${random(1, 6)}" })");
    Game game(*story);
    game.start();
    const std::vector<std::string> before = game.describe();
    CHECK(game.peek().value_or(Pause()).text.plain() == "Seen 1.");
    CHECK(game.acting());
    CHECK(game.describe() == before);
    game.advance();
    CHECK(game.pause()->text.plain() == "Seen 1.");
    CHECK_FALSE(game.pause()->read);
    CHECK_FALSE(game.peek());
    game.choose(0);
    CHECK_FALSE(game.peek());
}

}  // namespace ssf::testing
