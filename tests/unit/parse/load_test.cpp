#include "compiler/parse/load.h"

#include <catch2/catch.hpp>

#include "compiler/base/files.h"

namespace ssf {
namespace {

using Strings = std::vector<std::string>;

Strings script_names(const ast::Story& story) {
    Strings names;
    for (const auto& file : story.files) names.push_back(file->source->name());
    return names;
}

ast::Story load_clean(StoryLoader& loader) {
    Diagnostics diagnostics;
    ast::Story story = loader.load(diagnostics);
    CHECK(render(diagnostics).empty());
    return story;
}

TEST_CASE("A folder gives its scripts in byte order, its manifest and its assets") {
    const ScratchFolder folder;
    for (const char* name : {"b.ssf", "a/z.SSF", "a.ssf", "Z.ssf", "é.ssf", ".hidden.ssf", ".git/x.ssf", "notes.txt",
                             "graphics/anna/sad.png", "graphics/.DS_Store", "audio/surf.ogg", "art/draft.png"}) {
        write_if_changed(folder.path() / name, "\n");
    }
    write_if_changed(folder.path() / "manifest.smf",
                     "\xEF\xBB\xBF// Mine.\r\nquest_name = A = B ;\r\nfont_size=\r\n25");
    std::filesystem::create_directory_symlink(folder.path(), folder.path() / "a" / "circle");

    StoryLoader loader(folder.path());
    const ast::Story story = load_clean(loader);
    CHECK(script_names(story) == Strings{"Z.ssf", "a.ssf", "a/z.SSF", "b.ssf", "é.ssf"});
    CHECK(story.assets == Strings{"audio/surf.ogg", "graphics/anna/sad.png"});
    CHECK(!story.library.empty());
    REQUIRE(story.manifest.settings.size() == 2);
    CHECK(story.manifest.settings[0].value.text == "A = B");
    CHECK(story.manifest.settings[1].value.text == "25");

    StoryLoader single(folder.path() / "b.ssf");
    const ast::Story alone = load_clean(single);
    CHECK(script_names(alone) == Strings{"b.ssf"});
    CHECK(alone.assets == story.assets);
    CHECK(alone.manifest.source == nullptr);
}

TEST_CASE("Only what changed is parsed again, and old errors are still reported") {
    const ScratchFolder folder;
    write_if_changed(folder.path() / "a.ssf", "scene a { @ }");
    write_if_changed(folder.path() / "b.ssf", "scene b { }");
    StoryLoader loader(folder.path());
    Diagnostics first;
    const ast::Story before = loader.load(first);
    CHECK(!loader.changed());

    write_if_changed(folder.path() / "b.ssf", "scene renamed { }");
    CHECK(loader.changed());
    Diagnostics second;
    const ast::Story after = loader.load(second);
    CHECK(after.files[0] == before.files[0]);
    CHECK(after.files[1]->scenes[0].name.text == "renamed");
    CHECK(before.files[1]->scenes[0].name.text == "b");
    CHECK(second.has_errors());
    CHECK(render(second) == render(first));

    std::filesystem::remove(folder.path() / "a.ssf");
    CHECK(loader.changed());
    CHECK(script_names(load_clean(loader)) == Strings{"b.ssf"});
    write_if_changed(folder.path() / "graphics" / "new.png", "");
    CHECK(loader.changed());
}

TEST_CASE("An overlay stands in for a file, saved or not, until it is cleared") {
    const ScratchFolder folder;
    write_if_changed(folder.path() / "story" / "a.ssf", "scene saved { }");
    StoryLoader loader(folder.path() / "story" / "");
    loader.set_overlay(folder.path() / "story" / "a.ssf", "scene typed { }");
    loader.set_overlay(folder.path() / "story" / "new.ssf", "scene unsaved { }");
    loader.set_overlay(folder.path() / "outside.ssf", "@");
    const ast::Story edited = load_clean(loader);
    REQUIRE(script_names(edited) == Strings{"a.ssf", "new.ssf"});
    CHECK(edited.files[0]->scenes[0].name.text == "typed");

    loader.clear_overlay(folder.path() / "story" / "a.ssf");
    CHECK(load_clean(loader).files[0]->scenes[0].name.text == "saved");
}

}  // namespace
}  // namespace ssf
