// Nothing is lost when the system lets a save down.

#ifndef _WIN32

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <chrono>
#include <csignal>
#include <thread>

#include "compiler/base/files.h"
#include "tests/saves/sample.h"
#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// Runs `hinder` and then a save in a child process, so that nothing has to be undone. Returns the error.
std::string hindered_save(Game& game, const std::function<bool()>& hinder) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        try {
            if (hinder()) game.save("slot");
        } catch (const SaveError& error) {
            const std::string cause = error.what();
            _exit(write(ends[1], cause.data(), cause.size()) < 0 ? 1 : 0);
        }
        _exit(1);
    }
    close(ends[1]);
    waitpid(child, nullptr, 0);
    std::string cause(1000, '\0');
    cause.resize(static_cast<std::size_t>(std::max<ssize_t>(0, read(ends[0], cause.data(), cause.size()))));
    close(ends[0]);
    return cause;
}

std::vector<std::string> files_in(const fs::path& folder) {
    std::vector<std::string> files;
    for (const auto& entry : fs::directory_iterator(folder)) files.push_back(entry.path().string() + read_file(entry));
    std::sort(files.begin(), files.end());
    return files;
}

// Numbers its saves, and writes each number to `report` once that save is done. It starts by writing `done`.
[[noreturn]] void save_for_ever(const fs::path& folder, std::int64_t done, int report) {
    Game game = sample_game(folder);
    while (write(report, &done, sizeof done) == sizeof done) {
        game.save("slot", {++done, std::string(100'000, 'x'), {}, {}});
        // So that there is persistent data to write too.
        game.start();
    }
    _exit(1);
}

// Returns the number of the last save that was reported done.
std::int64_t kill_while_saving(const fs::path& folder, std::int64_t done, std::chrono::nanoseconds after) {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) save_for_ever(folder, done, ends[1]);
    close(ends[1]);
    const auto next_report = [&] { return read(ends[0], &done, sizeof done) == sizeof done; };
    const bool began = next_report();
    std::this_thread::sleep_for(after);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    while (next_report()) continue;
    close(ends[0]);
    REQUIRE(began);
    return done;
}

}  // namespace

TEST_CASE("A full disk or a read-only folder keeps the old save and says so") {
    const ScratchFolder saves;
    Game game = sample_game(saves.path());
    game.save("slot");
    const std::vector<std::string> before = files_in(saves.path());
    game.advance();

    const std::string full = hindered_save(game, [] {
        const rlimit a_few_bytes{20, 20};
        return std::signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &a_few_bytes) == 0;
    });
    CHECK(full == "cannot write slot.save in " + saves.path().string() + ": File too large");

    fs::permissions(saves.path(), fs::perms(0555));
    // Permissions do not bind root.
    const std::string read_only = hindered_save(game, [] { return geteuid() != 0 || setuid(65534) == 0; });
    fs::permissions(saves.path(), fs::perms::owner_all);
    CHECK(read_only == "cannot write slot.save in " + saves.path().string() + ": Permission denied");
    CHECK((files_in(saves.path()) == before));
}

TEST_CASE("Killing the process 200 times during saving never loses the previous save") {
    const ScratchFolder saves;
    const auto began = std::chrono::steady_clock::now();
    sample_game(saves.path()).save("slot");
    const auto one_save = std::min<std::chrono::nanoseconds>(std::chrono::steady_clock::now() - began, 50ms);
    GameOptions options;
    options.storage = folder_storage(saves.path().string());
    std::int64_t done = 0;
    Value runs = std::int64_t{1};
    // The kills are spread over the time that two saves take.
    for (int percent = 0; percent < 200; ++percent) {
        done = kill_while_saving(saves.path(), done, one_save * percent / 100);
        Game game(sample_story(), options);
        REQUIRE(game.slot_info("slot").time >= done);
        REQUIRE(game.load("slot").outcome == LoadResult::Outcome::exact);
        REQUIRE(game.get("runs").value() >= runs);
        runs = game.get("runs").value();
    }
    CHECK(!fs::exists(saves.path() / "persistent.data.damaged"));
}

TEST_CASE("Games that run side by side damage no slot, and keep each other's persistent data") {
    constexpr int kGames = 3, kRounds = 25;
    std::string text;
    for (int game = 0; game < kGames; ++game) {
        const std::string name = "count" + std::to_string(game);
        text.append("persistent var ")
            .append(name)
            .append(" = 0\naction add_")
            .append(name)
            .append(" { ")
            .append(name) += " += 1 }\n";
    }
    const StoryPointer story = compile_story(text + R"(scene hall { "A hall." })");
    const ScratchFolder saves;
    const auto new_game = [&] {
        GameOptions options;
        options.storage = folder_storage(saves.path().string());
        Game game(*story, options);
        game.start();
        return game;
    };
    const auto play = [&](int number) {
        Game game = new_game();
        for (int round = 0; round < kRounds; ++round) {
            game.interject("add_count" + std::to_string(number));
            game.save("slot", {number, std::string(50'000 * static_cast<std::size_t>(number + 1), 'x'), {}, {}});
            game.slot_info("slot");
        }
    };
    for (int number = 0; number < kGames; ++number) {
        if (fork() != 0) continue;
        try {
            play(number);
        } catch (const SaveError&) {
            _exit(1);
        }
        _exit(0);
    }
    for (int status = 0; wait(&status) > 0;) CHECK(status == 0);
    const Game after = new_game();
    for (int game = 0; game < kGames; ++game)
        CHECK(after.get("count" + std::to_string(game)) == Value(std::int64_t{kRounds}));
    CHECK(files_in(saves.path()).size() == 3);
}

}  // namespace ssf::testing

#endif
