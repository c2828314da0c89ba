// What the reader takes and what it refuses.

#include <catch2/catch.hpp>

#include "compiler/base/files.h"
#include "runtime/core/saves/save_file.h"
#include "tests/saves/sample.h"
#include "tests/support/dice.h"
#include "tests/support/snapshot.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

// Also checks that the game has not moved.
std::string refusal_of(Game& game, const std::string& bytes) {
    const std::string before = snapshot(game);
    try {
        game.load_from_bytes(bytes);
    } catch (const SaveError& error) {
        REQUIRE(snapshot(game) == before);
        return error.what();
    }
    return "it was loaded";
}

}  // namespace

TEST_CASE("A save of every format so far still loads") {
    Game played = sample_game();
    play_sample(played);
    for (std::uint32_t format = 1; format <= core::kSaveFile.version; ++format) {
        CAPTURE(format);
        const std::string save = read_file(kFixtures / ("format-" + std::to_string(format) + ".save"));
        // A new compiler may give the same story a new hash, so `exact` is not asked for.
        Game same(sample_story()), diverted(sample_story(Version::diverted));
        CHECK(same.load_from_bytes(save).outcome <= LoadResult::Outcome::recomputed);
        CHECK(diverted.load_from_bytes(save).outcome == LoadResult::Outcome::checkpoint);
        for (const Game* game : {&same, &diverted}) {
            CHECK(game->pause()->text == played.pause()->text);
            for (const char* name : {"trust", "depth", "mood", "name"}) CHECK(game->get(name) == played.get(name));
            CHECK(game->music() == played.music());
        }
    }
}

TEST_CASE("A save with any byte changed, or cut anywhere, is refused") {
    Game game = sample_game();
    const std::string save = play_sample(game).back();
    for (std::size_t at = 0; at < save.size(); ++at) {
        CAPTURE(at);
        std::string changed = save;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        REQUIRE_THAT(refusal_of(game, changed), Catch::StartsWith("the save "));
        REQUIRE(refusal_of(game, save.substr(0, at)) ==
                (at == 0 ? "the save is empty" : "the save is damaged: it is cut short"));
    }
    CHECK(refusal_of(game, save + "\n") == "the save is damaged: its checksum is wrong");
}

TEST_CASE("A foreign or newer save is refused with its cause") {
    Game game = sample_game();
    CHECK(refusal_of(game, "{\"inkSaveVersion\": 10}") == "the save is not a save");

    const StoryPointer other = compile_story(R"(scene moon { "Dust."; "More dust." })");
    Game stranger(*other);
    stranger.start();
    CHECK(refusal_of(game, stranger.save_to_bytes()) == "the save belongs to another story");

    core::FileKind newer = core::kSaveFile;
    ++newer.version;
    CHECK_THAT(refusal_of(game, core::seal(newer, "anything")),
               Catch::StartsWith("the save was written by a newer version of the game"));
}

TEST_CASE("A forged save with a right checksum is refused or playable") {
    Game game = sample_game();
    std::vector<std::string> saves = play_sample(game);
    Game diverted(sample_story(Version::diverted));
    diverted.load_from_bytes(saves.back());
    saves.push_back(diverted.save_to_bytes());
    REQUIRE(try_save_contents(contents_of(saves.back())) == 3);

    Dice dice(1);
    int refused = 0, taken = 0;
    for (int round = 0; round < 400; ++round) {
        std::string contents = contents_of(dice.pick(saves));
        dice.pick(contents) = static_cast<char>(dice.below(dice.one_in(2) ? 4 : 256));
        if (dice.one_in(8)) contents.erase(dice.below(contents.size()), 1);
        ++(try_save_contents(contents) == 0 ? refused : taken);
    }
    // Both, or the changes did not reach past the first checks.
    CHECK((refused > 40 && taken > 40));
}

}  // namespace ssf::testing
