// A long play's decisions are encoded ahead of its saves.

#include <catch2/catch.hpp>

#include "tests/support/random_play.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

// Every sort of decision that has more than a number, and a sum that depends on them all.
constexpr std::string_view kRounds = R"(
var sum = 0
action add(n: int) { sum = (sum * 31 + n) % 1000003 }
screen pad {
    button "Left" { sum += 1; return }
    button "Right" { sum += 2; return }
}
scene hall {
    add_dialog "1" "one" first on
    add_dialog "2" "two" second on
    action first { add 3; jump yard }
    action second { add 4; jump yard }
}
scene yard {
    choice "Which way?" { "Up" { add 5 }; "Down" { add 6 } }
    choice "How many?" { for n in 1..2 { "Take ${n}" { add n } } }
    pad
    jump hall
}
)";

void decide(Game& game, Dice& dice, int count) {
    for (int made = 0; made < count; ++made) REQUIRE(give_input(game, dice.one_in(2) ? "1" : "2"));
}

std::string inputs_of(const Game& game) {
    std::string all;
    const auto inputs = game.inputs();
    for (const Input& input : inputs.value().second) all.append(input.text) += '\n';
    return all;
}

}  // namespace

TEST_CASE("A long play's saves hold every decision, through rollbacks, loads and a new start") {
    const std::string text(kRounds);
    const StoryPointer story = compile_story(text);
    const StoryPointer patched = compile_story(text + "var unused = 0\n");
    Game game(*story);
    Dice dice(1);
    const auto check_save = [&] {
        std::string save = game.save_to_bytes();
        Game same(*story), later(*patched);
        CHECK(same.load_from_bytes(save).outcome == LoadResult::Outcome::exact);
        CHECK(later.load_from_bytes(save).outcome == LoadResult::Outcome::recomputed);
        CHECK(snapshot(same) == snapshot(game));
        CHECK(later.get("sum") == game.get("sum"));
        CHECK(inputs_of(same) == inputs_of(game));
        CHECK(inputs_of(later) == inputs_of(game));
        return save;
    };

    game.start();
    decide(game, dice, 512);
    const std::string early = check_save();
    decide(game, dice, 301);
    check_save();
    for (const int pauses : {100, 700}) {
        REQUIRE(game.back(pauses) == pauses);
        decide(game, dice, pauses + 1);
        check_save();
    }
    game.start();
    decide(game, dice, 900);
    check_save();
    game.load_from_bytes(early);
    decide(game, dice, 500);
    check_save();
}

}  // namespace ssf::testing
