// What the search makes of screens.

#include <catch2/catch.hpp>

#include "tests/explore/searched.h"

using ssf::testing::Searched;

TEST_CASE("The search looks behind tabs, and names a control that nobody can press") {
    const Searched searched(R"(var coins = 2
screen shop {
    var tab = 0
    button "Next" { tab = (tab + 1) % 3 }
    if tab == 2 { button "Secret" { ending "secret" } }
    button "Crown" needs coins > 2 { }
    button "Leave" { return }
}
scene a { shop; ending "plain" })");
    CHECK(searched.report.complete());
    CHECK(searched.inputs_to("secret") == "1, 1, 2");
    CHECK(searched.findings() == "unreachable-line 6");
}

TEST_CASE("A line is a decision where a press there could matter") {
    const Searched searched(R"(var armed = off
var fired = off
screen hud { button "Fire" needs armed { fired = on } }
scene a {
    show_screen hud
    armed = on
    "Now."
    armed = off
    "Too late."
    if fired { ending "hit" }
    ending "miss"
})");
    CHECK(searched.report.complete());
    CHECK(searched.inputs_to("hit") == ":press hud 1");
}

TEST_CASE("A screen that fails, and one that traps the player, are found") {
    CHECK(Searched(R"(var friends = 1
screen hud { label (10 / friends) }
scene a { show_screen hud; choice { "Quarrel" { friends = 0 }; "Agree" { } }; "So."; ending "done" })")
              .findings() == "story-error 2");
    CHECK(Searched(R"(var key = on
screen cell {
    button "Drop the key" needs key { key = off }
    button "Leave" needs key { return }
}
scene a { cell; ending "done" })")
              .findings()
              .starts_with("soft-lock"));
}

TEST_CASE("The search says so when it cannot try every value of a control") {
    const Searched searched(R"(var bid = 0
screen auction { if bid == 0 { slider "Bid" bid max=1000000 }; button "Done" { return } }
scene a { auction; if bid * bid == 1369 { ending "won" }; ending "lost" })");
    CHECK(searched.inputs_to("won") == "unknown");
    REQUIRE(!searched.report.gaps.empty());
    CHECK_THAT(searched.report.gaps.front().message, Catch::Contains("`slider`"));
}

TEST_CASE("What only a screen with no controls tests makes no states") {
    const Searched searched(R"(var chat: list<bool> = []
screen phone { phone_chat "Mira" { for mine in chat { chat_bubble "Hello." mine } } }
scene a {
    show_screen phone
    for turn in 1..20 { choice { "Write" { chat += on }; "Wait" { chat += off } } }
    ending "done"
})");
    CHECK(searched.report.complete());
    CHECK(searched.report.states < 30);
}

TEST_CASE("A test counts if it guards a part that can fail, or controls that were lent") {
    const std::string rest = R"(
var lit = off
scene a { show_screen hud; choice { "Wait" { }; "Light" { lit = on } }; choice { "Go" { } }; ending "done" })";
    CHECK(Searched("screen share(n: int) { label (1 / n) }; screen hud { if lit { share 0 } }" + rest).findings() ==
          "story-error 1");
    const Searched lent(R"(screen veil { if lit { content } }; screen hud { veil { button "In" { ending "in" } } })" +
                        rest);
    CHECK(lent.inputs_to("in") == "2, :press hud 1");
}

TEST_CASE("A gallery on the title makes no states") {
    const std::string story = R"(persistent var seen: set<int> = []
scene a { choice { for n in 1..6 { "${n}" { seen += n } } }; ending "done" }
)";
    const Searched with_gallery(story + R"(screen player_extras { button "Album" { open_screen album } }
screen album { for n in 1..6 { if n in seen { button "${n}" { close_screen } } } })");
    CHECK(with_gallery.report.complete());
    CHECK(with_gallery.report.states == Searched(story).report.states);
}

TEST_CASE("A line is no decision under a screen that leads to none") {
    const auto with_bag = [](const std::string& press) {
        return Searched(R"(var lit = off
screen bag { button "Lamp" { )" +
                        press + R"( } }
screen hud { button "Bag" { open_screen bag } }
screen door { button "Out" { return } }
scene a { show_screen hud; "Dark."; if lit { ending "lit" }; door; ending "dark" })");
    };
    CHECK(with_bag("lit = on").inputs_to("lit") == ":press hud 1, :press bag 1");
    CHECK(with_bag("close_screen").inputs_to("dark") == "1");
    CHECK(with_bag("close_screen").report.states <= 3);
}
