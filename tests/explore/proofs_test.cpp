// What is proved where a search cannot finish, and how what cannot be reached is told.

#include <catch2/catch.hpp>

#include "tests/explore/searched.h"

using ssf::testing::Searched;

namespace {

constexpr ssf::explore::Limits kCutShort{.states = 50, .seconds = 600};

std::string messages(const Searched& searched) {
    std::string all;
    for (const auto& finding : searched.report.findings)
        all += std::to_string(finding.place.line) + ": " + finding.message + '\n';
    return all;
}

}  // namespace

TEST_CASE("A counter that goes up and down for ever is settled by proof") {
    const Searched searched(R"(var gold = 0
scene a {
    choice { "Work" { gold += 2 }; "Spend" if gold >= 4 { gold -= 4 }; "Sail" if gold >= 80 { ending "sailed" } }
    if gold == 7 { ending "odd" }
    if gold < 0 { "In debt." }
    jump a
})",
                            kCutShort);
    CHECK(searched.report.by_proof);
    CHECK(messages(searched) ==
          "4: no playthrough reaches the ending \"odd\": `gold == 7` never holds, as `gold` is always a multiple of 2 "
          "here\n"
          "5: no playthrough reaches this line: `gold < 0` never holds, as `gold` is at least 0 here\n");
}

TEST_CASE("Dozens of flags that are all read at the end are settled by proof") {
    std::string choices, tests;
    for (int flag = 0; flag < 30; ++flag) {
        choices += "choice { \"No\" { }; \"Yes\" { tag \"f" + std::to_string(flag) + "\" } }\n";
        tests += "if tagged(\"f" + std::to_string(flag) + "\") { \"Set.\"; score += 1 }\n";
    }
    const Searched searched("var score = 0\nscene a {\n" + choices + tests + R"(if score == 30 { ending "all" }
if score > 30 { ending "more" }
ending "some" })",
                            kCutShort);
    CHECK(searched.report.complete());
    CHECK(searched.findings() == "unreachable-ending 64");
}

TEST_CASE("Two counts that share the days cannot both be high") {
    const Searched searched(R"(var a = 0
var b = 0
scene term {
    for day in 1..20 { choice { "A" { a += random(1, 3) }; "B" { b += 2 } } }
    if a >= 40 and b >= 30 { ending "both" }
    if a + b > 60 { ending "sum" }
    ending "one"
})",
                            kCutShort);
    CHECK(searched.report.complete());
    CHECK(searched.findings() == "unreachable-ending 5, unreachable-ending 6");
}

TEST_CASE("A fault that lies beyond the search keeps it from being complete") {
    const std::string start =
        "var n = 0\nvar items = [1, 2]\nscene a { choice { \"Up\" { n += 1 }; \"Down\" { n -= 1 }; \"End\" { ending "
        "\"e\" } }\n";
    CHECK(Searched(start + "if n == 9 { \"Nine.\" }\njump a }", kCutShort).report.complete());
    for (const char* fault : {"n = n + 0 / (n - 100000)", "if n > 90000 { n = items[n] }", "if n > 90000 { return }",
                              "if n > 90000 { while on { n += 1 } }", "if n > 90000 { n = random(n, 5) }"}) {
        INFO(fault);
        CHECK_FALSE(Searched(start + fault + "\njump a }", kCutShort).report.complete());
    }
}

TEST_CASE("A dead region is named once, at its entrance, with all that waits on it") {
    const Searched searched(R"(var trust = 0
var has_map = off
scene a {
    choice { "Kind" { trust += 1 }; "Rude" { } }
    if trust > 1 {
        "She leads you down."
        jump cave
    }
    if has_map { "You know the way."; tag "guide" }
    choice { "Lead" if tagged("guide") { "They follow." }; "Wait" { } }
    ending "plain"
}
scene cave {
    has_map = on
    choice { "Stay" { ending "hermit" }
             "Back" { jump a } }
})");
    CHECK(
        messages(searched) ==
        "15: no playthrough reaches the ending \"hermit\": `trust > 1` never holds at line 5, as `trust` is at most 1 "
        "here\n"
        "6: no playthrough reaches this line, or the 5 lines that depend on it: `trust > 1` never holds at line 5, as "
        "`trust` is at most 1 here\n");
}

TEST_CASE("A finding says when it leaves out a playthrough that was abandoned") {
    const Searched searched(R"(persistent var away = off
var n = 0
scene a {
    if away { "You left in a hurry." }
    if n > 0 { "Never." }
    away = on
    choice { "Finish" { away = off; ending "done" } }
})");
    REQUIRE(searched.findings() == "unreachable-line 4, unreachable-line 5");
    REQUIRE(searched.report.findings[0].rests_on.size() == 1);
    CHECK_THAT(searched.report.findings[0].rests_on[0], Catch::Contains("persistent"));
    CHECK(searched.report.findings[1].rests_on.empty());
}
