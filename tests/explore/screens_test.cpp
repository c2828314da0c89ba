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
screen auction { slider "Bid" bid max=1000000; button "Done" { return } }
scene a { auction; if bid * bid == 1369 { ending "won" }; ending "lost" })");
    CHECK(searched.inputs_to("won") == "unknown");
    REQUIRE(!searched.report.gaps.empty());
    CHECK_THAT(searched.report.gaps.front().message, Catch::Contains("`slider`"));
}
