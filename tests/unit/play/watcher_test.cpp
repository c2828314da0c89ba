#include "compiler/driver/play/watcher.h"

#include <catch2/catch.hpp>
#include <fstream>
#include <semaphore>

#include "compiler/base/files.h"

namespace ssf::testing {
namespace {

namespace fs = std::filesystem;
using driver::Watcher;

// What the watcher reports next, or 0 if it stays silent.
unsigned next_change(Watcher& watcher) {
    std::counting_semaphore<> told(0);
    watcher.on_change([&] { told.release(); });
    const bool in_time = told.try_acquire_for(std::chrono::seconds(30));
    watcher.on_change({});
    return in_time ? watcher.take() : 0;
}

TEST_CASE("The watcher sees every way of saving a script") {
    const ScratchFolder folder;
    const fs::path script = folder.path() / "story.ssf";
    write_if_changed(script, "one");
    Watcher watcher(GENERATE(true, false) ? folder.path() : script);
    CHECK(watcher.take() == 0);

    SECTION("in place") { std::ofstream(script) << "three"; }
    SECTION("by renaming a new file over it") { write_if_changed(script, "three"); }
    SECTION("by moving the old file away first") {
        fs::rename(script, folder.path() / "story.ssf~");
        std::ofstream(script) << "three";
    }
    SECTION("or a sheet beside it") { write_if_changed(folder.path() / "items.csv", "id"); }
    SECTION("by removing it") { fs::remove(script); }
    CHECK(next_change(watcher) == Watcher::scripts);
}

TEST_CASE("The watcher tells pictures from scripts, and passes over other files") {
    const ScratchFolder folder;
    write_if_changed(folder.path() / "graphics/anna/calm.PNG", "one");
    write_if_changed(folder.path() / "theme.json", "{}");
    fs::create_directory_symlink("..", folder.path() / "graphics/loop");
    Watcher watcher(folder.path());

    for (const char* other : {".story.ssf", "story.ssf~", "tests/route.play", "saves/settings.json", ".git/x.ssf"}) {
        write_if_changed(folder.path() / other, "x");
    }
    write_if_changed(folder.path() / "graphics/anna/calm.PNG", "three");
    CHECK(next_change(watcher) == Watcher::assets);
    write_if_changed(folder.path() / "theme.json", "{ }");
    CHECK(next_change(watcher) == Watcher::assets);
    // A script may have been waiting for it.
    for (const char* added : {"audio/new/rain.ogg", "audio/tune.669", "video/sea.webm"}) {
        write_if_changed(folder.path() / added, "x");
        CHECK(next_change(watcher) == (Watcher::assets | Watcher::scripts));
    }
}

}  // namespace
}  // namespace ssf::testing
