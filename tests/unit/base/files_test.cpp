#include "compiler/base/files.h"

#include <catch2/catch.hpp>
#include <cerrno>
#include <functional>
#include <set>
#include <utility>

namespace {

std::function<int()> at_sync;

}  // namespace

// Stands in for the system's, so that a test sees the folder as a crash at that moment would leave it.
extern "C" int fsync(int /*file*/) { return at_sync ? at_sync() : 0; }

namespace ssf {
namespace {

namespace fs = std::filesystem;

// What its files hold, in the order of their names.
std::string contents_of(const fs::path& folder) {
    std::string all;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) all += read_file(file) + ";";
    return all;
}

TEST_CASE("a writer's file is replaced only once its new text is on the disk") {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "story.ssf";
    write_if_changed(file, "old");
    std::vector<std::string> seen;
    at_sync = [&] { return seen.push_back(contents_of(folder.path())), 0; };
    write_if_changed(file, "new", Sync::to_disk);
    CHECK(seen == std::vector<std::string>{"new;old;", "new;"});

    at_sync = [] { return errno = EIO, -1; };
    CHECK_THROWS_WITH(write_if_changed(file, "newer", Sync::to_disk),
                      Catch::Contains("story.ssf`: Input/output error"));
    at_sync = nullptr;
    CHECK(contents_of(folder.path()) == "new;");
}

TEST_CASE("two writes at once have a draft each") {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "story.ssf";
    bool first = true;
    at_sync = [&] {
        if (std::exchange(first, false)) write_if_changed(file, "second");
        return 0;
    };
    write_if_changed(file, "first", Sync::to_disk);
    at_sync = nullptr;
    CHECK(contents_of(folder.path()) == "first;");
}

TEST_CASE("links and permissions are kept, also where a link leads to no file yet") {
    const ScratchFolder folder;
    const fs::path link = folder.path() / "ru.po", file = folder.path() / "shared/ru.po";
    fs::create_symlink("shared/ru.po", link);
    write_if_changed(link, "one", Sync::to_disk);
    fs::permissions(file, fs::perms::owner_read | fs::perms::group_read);
    write_if_changed(link, "two", Sync::to_disk);
    CHECK(fs::is_symlink(link));
    CHECK(contents_of(file.parent_path()) == "two;");
    CHECK(fs::status(file).permissions() == (fs::perms::owner_read | fs::perms::group_read));
}

}  // namespace
}  // namespace ssf
