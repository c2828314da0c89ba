#include <ssf/headless.h>
#include <ssf/player.h>

#include <catch2/catch.hpp>

#include "tests/support/random_play.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

const abi::Story& shop() {
    static const StoryPointer story = compile_story(R"(
var name = ""
var zero = 0
action wave { "You wave." }
scene shop {
    "Hello."
    choice {
        "1984" { ask name "Who?"; "${name} rolls ${random(1, 1000000)}." }
        "[b]Two[/b]\nlines" { }
        "Fail" { zero = 1 / zero }
        "Loop" { while on { pause } }
    }
})");
    return *story;
}

const std::string kOpening = "# shop\n  Hello.\n1) 1984\n2) Two\\nlines\n3) Fail\n4) Loop\n";

std::string printed_after(const std::string& inputs) {
    return play_transcript(shop(), inputs).printed.substr(kOpening.size());
}

}  // namespace

TEST_CASE("An option is picked by its number, else by its text as printed") {
    CHECK(printed_after("> 1984") == "> 1984\n[ask] Who?\n");
    CHECK(printed_after(">  ２ ") == ">  ２ \n[end]\n");
    CHECK(printed_after("> Two\\nlines") == "> Two\\nlines\n[end]\n");
    CHECK(printed_after("> 0\n> 5\n>\n> fail") ==
          "> 0\n[no match]\n> 5\n[no match]\n>\n[no match]\n> fail\n[no match]\n");
}

TEST_CASE("A doubled colon types one, and draws can be fixed") {
    CHECK(printed_after("> 1\n> :random 5\n> ::x") == "> 1\n[ask] Who?\n> :random 5\n> ::x\n  :x rolls 5.\n[end]\n");
}

TEST_CASE("A restart begins a new playthrough, with the persistent variables that the last one left") {
    const auto story = testing::compile_story(R"(persistent var runs = 0
var lines = 0
scene a { runs += 1; lines += 1; "${runs} ${lines}" })");
    CHECK(play_transcript(*story, "> :restart").printed == "# a\n  1 1\n[end]\n> :restart\n# a\n  2 1\n[end]\n");
}

TEST_CASE("A wrong command is an error, and the story waits where it was") {
    const auto error_of = [](const std::string& line) {
        const std::string printed = printed_after("> " + line + "\n> 2");
        CHECK(printed.ends_with("\n> 2\n[end]\n"));
        const std::size_t begin = printed.find("\n[error] ") + 9;
        return printed.substr(begin, printed.find('\n', begin) - begin);
    };
    CHECK(error_of(":bak") == "no command is named `bak`; `:help` lists them, and `::` types a `:`");
    CHECK(error_of(":save") == "write it as `:save NAME`");
    CHECK(error_of(":state now") == "write it as `:state`");
    CHECK(error_of(":back -1") == "`-1` is not a number of pauses");
    CHECK(error_of(":get nme") == "no variable is named `nme`");
    CHECK(error_of(":timeout") == "the story is not at a timed choice");
    CHECK(error_of(std::string(4097, 'x')) == "the line is longer than 4096 characters");
}

TEST_CASE("A transcript saved another way still passes") {
    const std::string windows =
        "\xEF\xBB\xBF// flags: --step\r\n# shop \r\n\r\n// Why.\r\n  Hello.\r\n>:get zero\r\n[zero = 0]";
    CHECK(play_transcript(shop(), windows).failure.empty());
    CHECK(play_transcript(shop(), "# shop\n\xFF\xFE").failure ==
          "transcript:2: error: this is not UTF-8; save the file as UTF-8\n");
    CHECK(play_transcript(shop(), "// flags: --seed x\n").failure ==
          "transcript:1: error: --seed: `x` is not a whole number in range\n");
}

TEST_CASE("A failing transcript shows the difference, and its update keeps the comments") {
    const PlayResult result = play_transcript(shop(), "// Top.\n# shop\n  Hi.\n// Pick.\n> 2\n[end]\n");
    CHECK(result.failure == R"(transcript:3: error: the story printed something else (- expected, + printed)
  # shop
-   Hi.
+   Hello.
+ 1) 1984
+ 2) Two\nlines
+ 3) Fail
+ 4) Loop
)");
    CHECK(result.updated == "// Top.\n" + kOpening + "// Pick.\n> 2\n[end]\n");
}

TEST_CASE("An update neither drops an input nor approves a new story error") {
    CHECK(!play_transcript(shop(), "> 2\n> more\n> and more\n").updated);
    const PlayResult failed = play_transcript(shop(), "> 3\n");
    CHECK(!failed.updated);
    CHECK_THAT(failed.printed, Catch::Contains("> 3\n[story error] story.ssf:10: "));
    CHECK(play_transcript(shop(), failed.printed).passed());
}

TEST_CASE("An endless loop of pauses is a story error") {
    CHECK(printed_after("> 4") ==
          "> 4\n[story error] story.ssf:11: the story passed 2000000 pauses with no decision; is this an endless "
          "loop?\n");
}

TEST_CASE("A host can add commands") {
    PlayOptions options;
    options.prepare = [](Player& player) {
        player.add_command("echo TEXT", "say it", [&player](std::string_view text) { player.print(text); });
        player.add_command("fail", "throw", [](std::string_view) { throw std::runtime_error("no\nway"); });
    };
    CHECK(play_transcript(shop(), kOpening + "> :echo [a]\n[a]\n> :fail\n[error] no\\nway\n", options).failure.empty());
}

TEST_CASE("A playthrough is written down with what it takes to repeat it") {
    GameOptions options;
    options.set = {{"name", "A \"B\""}};
    Game game(shop(), options);
    game.force_draws({42});
    game.start();
    REQUIRE(game.interject("wave"));
    for (const char* input : {"", "", "1", ":x"}) REQUIRE(give_input(game, input));
    const std::string text = write_playthrough(shop(), game);
    CHECK_THAT(text, Catch::StartsWith(R"(// flags: --step --set name="A \"B\"" --random 42)"));
    CHECK_THAT(text, Catch::Contains("> :do wave\n  You wave.\n") && Catch::Contains("> ::x\n  :x rolls 42.\n"));
    CHECK(play_transcript(shop(), text).failure.empty());
}

TEST_CASE("The playthrough of a random story passes, also when every pause is saved and loaded") {
    for (const std::uint64_t seed : seeds(5)) {
        const StoryPointer story = compile_story(RandomStory(seed).text());
        Game game(*story);
        game.force_draws({1, 2, 3});
        game.start(seed);
        Dice dice(seed);
        for (game.finish_act(); !game.pause()->is_over(); game.finish_act()) {
            REQUIRE(give_input(game, random_input(*game.pause(), dice)));
        }
        const std::string text = write_playthrough(*story, game);
        CHECK(text.ends_with("[end " + game.pause()->name + "]\n"));
        PlayOptions options;
        options.resave = true;
        CHECK(play_transcript(*story, text, options).failure.empty());
    }
}

}  // namespace ssf::testing
