// Nothing is lost when the system lets a save down.

#ifndef _WIN32

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <catch2/catch.hpp>
#include <csignal>

#include "compiler/base/files.h"
#include "tests/saves/sample.h"
#include "tests/support/dice.h"

namespace ssf::testing {
namespace {

namespace fs = std::filesystem;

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

// Numbers its saves, and writes to `report` once the first is done.
[[noreturn]] void save_for_ever(const fs::path& folder, std::int64_t first, int report) {
    Game game = sample_game(folder);
    for (std::int64_t number = first;; ++number) {
        game.start();
        game.save("slot", {number, std::string(100'000, 'x'), {}, {}});
        if (number == first && write(report, "!", 1) != 1) _exit(1);
    }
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
    sample_game(saves.path()).save("slot");
    Dice dice(1);
    std::int64_t latest = 0, runs = 0;
    for (int round = 0; round < 200; ++round) {
        std::array<int, 2> ends{};
        REQUIRE(pipe(ends.data()) == 0);
        const pid_t child = fork();
        REQUIRE(child >= 0);
        if (child == 0) save_for_ever(saves.path(), latest + 1, ends[1]);
        close(ends[1]);
        char mark = 0;
        const bool saved_once = read(ends[0], &mark, 1) == 1;
        usleep(static_cast<useconds_t>(dice.below(5000)));
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        close(ends[0]);
        REQUIRE(saved_once);

        Game game = sample_game(saves.path());
        REQUIRE(game.get("runs") > Value(runs));
        runs = std::get<std::int64_t>(game.get("runs").value());
        REQUIRE(game.load("slot").outcome == LoadResult::Outcome::exact);
        REQUIRE(game.slot_info("slot").time > std::exchange(latest, game.slot_info("slot").time));
    }
    CHECK(!fs::exists(saves.path() / "persistent.data.damaged"));
}

}  // namespace ssf::testing

#endif
