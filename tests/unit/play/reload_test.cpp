#include <catch2/catch.hpp>
#include <sstream>

#include "tests/unit/play/desk.h"

#if defined(__SANITIZE_ADDRESS__)
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace ssf::testing {
namespace {

constexpr const char* kPier = R"(var trust = 0
scene pier {
    choice "You are late." {
        "Apologise" { trust += 1 }
        "Say nothing" { }
    }
    choice "Trust is ${trust}." { "Go on" { } }
    "Bye."
})";

TEST_CASE("A reload stays at the pause, with state worked out by the new script") {
    Desk desk(kPier);
    desk.enter("1");
    CHECK(desk.save_in_editor(replaced(replaced(kPier, "+= 1", "+= 5"), "Trust is", "Now it is")) ==
          "[reloaded recomputed]\n  Now it is 5.\n1) Go on\n");
    CHECK(desk.enter(":reload") == "[reloaded]\n  Now it is 5.\n1) Go on\n");
    CHECK(desk.enter("1") == "  Bye.\n[end]\n");
}

TEST_CASE("A reload at a screen keeps its presses and its view state") {
    constexpr const char* kShop = R"(var coins = 5
screen shop {
    var tab = 0
    button "Tab ${tab}" { tab += 1 }
    button "Pay ${coins}" { coins -= 1 }
    button "Leave" { return }
}
scene market { shop })";
    Desk desk(kShop);
    desk.enter("2");
    desk.enter("1");
    CHECK(desk.save_in_editor(replaced(kShop, "Pay", "Spend")) ==
          "[reloaded recomputed]\n[screen shop]\n1) Tab 1\n2) Spend 4\n3) Leave\n");
}

TEST_CASE("An edit that changes nothing is silent, and moves the line numbers") {
    Desk desk(kPier);
    CHECK(desk.save_in_editor(std::string("// A comment.\n") + kPier).empty());
    CHECK(desk.enter(":where") == "[where] pier.come at story.ssf:4\n");
}

TEST_CASE("A story with an error is reported, and the old one plays on until it is fixed") {
    Desk desk(kPier);
    CHECK(desk.save_in_editor(replaced(kPier, "trust += 1", "trsut += 1")) ==
          "[error] the story has errors, so the old one plays on\n");
    CHECK_THAT(desk.notices, Catch::Contains("story.ssf:4:23: error:") && Catch::Contains("did you mean `trust`?"));
    CHECK(desk.enter("1") == "  Trust is 1.\n1) Go on\n");
    CHECK(desk.enter(":exec trust = 3") == "  Trust is 3.\n1) Go on\n");
    CHECK(desk.save_in_editor(kPier) == "[reloaded]\n  Trust is 3.\n1) Go on\n");
}

TEST_CASE("A new question earlier on does not move the game") {
    Desk desk(kPier);
    desk.enter("1");
    CHECK(desk.save_in_editor(replaced(kPier, "scene pier {", "scene pier {\nchoice \"New?\" { \"Maybe\" { } }")) ==
          "[reloaded restored]\n  Trust is 1.\n1) Go on\n");
}

TEST_CASE("A file that is replaced whole is played from its start, and nobody is blamed") {
    Desk desk(replaced(kPier, R"("Bye.")", R"("A"; "B"; "C"; "D"; "E"; "F"; "G"; "H")"));
    desk.enter("1");
    CHECK(desk.save_in_editor(R"(scene moon { choice "Dust." { "Dig" { } } })") ==
          "[reloaded rewound]\n  Dust.\n1) Dig\n");
    CHECK(desk.notices == "note: This version leads elsewhere, so play goes on from an earlier pause.\n");
}

TEST_CASE("Undoing an edit that lost the place brings the place back") {
    Desk desk(kPier);
    desk.enter("1");
    const std::string shorter =
        replaced(kPier, R"(choice "Trust is ${trust}." { "Go on" { } })", R"(ask name "Who?")") + "\nvar name = \"\"";
    CHECK(desk.save_in_editor(shorter) == "[reloaded rewound]\n  You are late.\n1) Apologise\n2) Say nothing\n");
    SECTION("if the game has stood still") {
        CHECK_THAT(desk.save_in_editor(replaced(shorter, "Say nothing", "Shrug")), Catch::EndsWith("2) Shrug\n"));
        CHECK_THAT(desk.save_in_editor(kPier), Catch::EndsWith("  Trust is 1.\n1) Go on\n"));
    }
    SECTION("but not once it has been played on") {
        desk.enter("2");
        CHECK_THAT(desk.save_in_editor(shorter + "\nvar more = 0"), Catch::EndsWith("[ask] Who?\n"));
    }
}

TEST_CASE("After a story error, a reload goes on from the pause before it") {
    Desk desk(replaced(kPier, "trust += 1", "trust = 1 / trust"));
    desk.enter("1");
    REQUIRE(desk.game().pause()->kind == Pause::Kind::error);
    CHECK(desk.enter(":exec trust = 1") == "[error] the story has stopped at an error; go `:back` first\n");
    CHECK_THAT(desk.save_in_editor(kPier), Catch::StartsWith("[reloaded recomputed]\n  You are late.\n"));
    CHECK(desk.enter("1") == "  Trust is 1.\n1) Go on\n");
}

TEST_CASE("Saves, persistent values and flags outlast a reload") {
    PlayerFlags flags;
    flags.set = {{"trust", "10"}};
    const std::string story = "persistent var visited = 0\n" + replaced(kPier, "trust += 1", "visited += 1");
    Desk desk(story, flags);
    desk.enter(":save early");
    desk.enter("1");
    CHECK_THAT(desk.save_in_editor(replaced(story, "Bye", "Farewell")), Catch::Contains("Trust is 10."));
    CHECK_THAT(desk.enter(":load early"), Catch::StartsWith("[loaded early recomputed]\n  You are late.\n"));
    CHECK(desk.enter(":get visited") == "[visited = 1]\n");
}

#if defined(__GLIBC__) && defined(SSF_JIT)

std::size_t heap_bytes() {
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    return mallinfo2().uordblks;
#endif
}

// The JIT's code lies in mappings with no file.
std::size_t code_bytes() {
    std::istringstream maps(read_file("/proc/self/maps"));
    std::size_t bytes = 0;
    for (std::string line; std::getline(maps, line);) {
        if (line.find("r-xp ") == std::string::npos || line.find_first_of("/[") != std::string::npos) continue;
        bytes += std::stoull(line.substr(line.find('-') + 1), nullptr, 16) - std::stoull(line, nullptr, 16);
    }
    return bytes;
}

TEST_CASE("A new variable changes no other action's code") {
    const ScratchFolder folder;
    driver::StoryOptions options;
    options.path = (folder.path() / "story.ssf").string();
    driver::LiveStory live(options, Backend::jit);
    const auto read = [&](const std::string& text) {
        write_if_changed(options.path, text);
        return live.read().story;
    };
    const Playable before = read(kPier), after = read(std::string("var first = 7\n") + kPier);
    Game old(*before), game(*after);
    old.start();
    old.choose(0);
    const std::size_t code = code_bytes();
    game.start();
    game.choose(0);
    CHECK(code_bytes() == code);
    CHECK(game.get("first") == Value(std::int64_t{7}));
    CHECK(game.get("trust") == Value(std::int64_t{1}));
}

TEST_CASE("500 reloads leave memory flat") {
    Desk desk(kPier, {}, Backend::jit);
    desk.enter("1");
    const auto reload = [&](int from, int to) {
        for (int step = from; step < to; ++step) {
            const std::string number = std::to_string(step + 2);
            REQUIRE(desk.save_in_editor(replaced(kPier, "+= 1", "+= " + number)) ==
                    "[reloaded recomputed]\n  Trust is " + number + ".\n1) Go on\n");
        }
    };
    reload(0, 100);
    const std::size_t heap = heap_bytes(), code = code_bytes();
    reload(100, 500);
    // The allocator counts its own cache of freed blocks as in use, and that is still filling.
    CHECK(heap_bytes() <= heap + 64 * 1024);
    CHECK(code > 0);
    CHECK(code_bytes() == code);
}

#endif

}  // namespace
}  // namespace ssf::testing
