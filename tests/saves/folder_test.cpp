// Slots and persistent data in a real folder.

#include <catch2/catch.hpp>

#include "compiler/base/files.h"
#include "tests/saves/sample.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

struct Notices : Listener {
    void on_notice(std::string_view message) override { text += message; }
    std::string text;
};

std::int64_t runs_of(const Game& game) { return std::get<std::int64_t>(game.get("runs").value()); }

}  // namespace

TEST_CASE("Any slot name stays inside the saves folder, and comes back as it was") {
    const ScratchFolder scratch;
    const std::filesystem::path saves = scratch.path() / "мои игры" / "saves";
    Game game = sample_game(saves);
    std::vector<std::string> slots{"../up",
                                   "..",
                                   ".",
                                   (scratch.path() / "absolute").string(),
                                   "a\\b",
                                   "a/b",
                                   "a%2Fb",
                                   "CON",
                                   "day 1: 雨?",
                                   ".hidden",
                                   "persistent.data",
                                   "two\nlines",
                                   {"nul\0byte", 8}};
    for (const std::string& slot : slots) game.save(slot, {0, slot, {}, {}});
    for (const std::string& slot : slots) CHECK(game.slot_info(slot).thumbnail == slot);
    std::sort(slots.begin(), slots.end());
    CHECK(game.slots() == slots);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
        if (!entry.is_directory()) CHECK(entry.path().parent_path() == saves);
    }
    CHECK_THROWS_WITH(game.save(""), "a save needs a name");
    CHECK_THROWS_WITH(game.save(std::string(300, 'x')), "the save's name is too long");
    CHECK_THROWS_WITH(game.load("nothing"), "there is no save named `nothing`");
}

TEST_CASE("Loading leaves the save as it is, damaged or not") {
    const ScratchFolder saves;
    Game game = sample_game();
    const std::string whole = play_sample(game).back(), cut = whole.substr(0, 50);
    write_if_changed(saves.path() / "whole.save", whole);
    write_if_changed(saves.path() / "cut.save", cut);
    {
        GameOptions options;
        options.storage = folder_storage(saves.path().string());
        Game patched(sample_story(Version::diverted), options);
        CHECK(patched.load("whole").outcome == LoadResult::Outcome::checkpoint);
        CHECK_THROWS_WITH(patched.load("cut"), "the save `cut` is damaged: it is cut short");
    }
    CHECK((read_file(saves.path() / "whole.save") == whole && read_file(saves.path() / "cut.save") == cut));
}

TEST_CASE("Persistent values, endings and read marks outlive a game, and its slots") {
    const ScratchFolder saves;
    {
        Game first = sample_game(saves.path());
        CHECK(!first.pause()->read);
        play_sample(first);
        first.save("one");
        first.advance();
        first.back(99);
        first.delete_slot("one");
    }
    const Game second = sample_game(saves.path());
    CHECK((runs_of(second) == 2 && second.has_seen_ending("asleep") && second.pause()->read));
}

TEST_CASE("Read marks survive a rewording and a renaming, and a new line is unread") {
    const ScratchFolder saves;
    // Plays that many pauses, and gives `r` for each that had been read and `-` for the rest.
    const auto marks = [&](std::string_view text, int pauses) {
        GameOptions options;
        options.storage = folder_storage(saves.path().string());
        const StoryPointer story = compile_story(text);
        Game game(*story, options);
        std::string seen;
        for (game.start(); (seen += game.pause()->read ? 'r' : '-').size() < static_cast<std::size_t>(pauses);)
            game.advance();
        return seen;
    };
    CHECK(marks(R"(scene a { "One."; "Two."; "Three."; "Four."; "Five." })", 3) == "---");
    CHECK(marks(R"(scene a { "Un."; "Deux."; "Trois."; "Quatre."; "Cinq." })", 4) == "rrr-");
    CHECK(marks(R"(scene b was a { "Un."; "New."; "Deux."; "Trois!"; "Quatre."; "Cinq." })", 6) == "r-rrr-");
}

TEST_CASE("Persistent data of every format so far opens whole") {
    for (const char* fixture : {"format-1.data", "format-2.data"}) {
        CAPTURE(fixture);
        const ScratchFolder saves;
        write_if_changed(saves.path() / "persistent.data", read_file(kFixtures / fixture));
        for (int run = 2; run <= 3; ++run) {
            Game game = sample_game(saves.path());
            CHECK((runs_of(game) == run && game.has_seen_ending("asleep") && game.pause()->read));
        }
    }
}

TEST_CASE("Damaged persistent data falls back on its backup, and is kept") {
    const ScratchFolder saves;
    for (int run = 0; run < 3; ++run) sample_game(saves.path());
    const std::filesystem::path data = saves.path() / "persistent.data";
    const std::string damaged = read_file(data).substr(0, 25);
    write_if_changed(data, damaged);

    GameOptions options;
    options.storage = folder_storage(saves.path().string());
    Notices notices;
    Game game(sample_story(), options);
    game.subscribe(notices);
    game.start();
    game.flush();
    CHECK_THAT(notices.text, Catch::Contains("Its backup was used."));
    CHECK(runs_of(game) == 4);
    CHECK(read_file(saves.path() / "persistent.data.damaged") == damaged);
}

TEST_CASE("Persistent data from a newer game is not overwritten") {
    const ScratchFolder saves;
    sample_game(saves.path());
    const std::filesystem::path data = saves.path() / "persistent.data";
    std::string newer = read_file(data);
    ++newer.at(11);  // The version's last byte.
    write_if_changed(data, newer);
    sample_game(saves.path()).save("one");
    CHECK(read_file(data) == newer);
}

}  // namespace ssf::testing
