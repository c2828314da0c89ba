// Each kind of fault, planted; and stories that only look faulty.

#include <catch2/catch.hpp>

#include "tests/explore/searched.h"

using ssf::testing::Searched;

namespace {

std::string repeated(int count, std::string_view pattern) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        for (const char byte : pattern) text += byte == '@' ? std::to_string(number) : std::string(1, byte);
    }
    return text;
}

// Of a search that has to be complete.
std::string findings_in(const std::string& text) {
    const Searched searched(text);
    for (const auto& gap : searched.report.gaps) FAIL_CHECK(gap.place.line << ": " << gap.message);
    return searched.findings();
}

}  // namespace

TEST_CASE("A dialog that passes, and rows that nothing uses, are no findings") {
    CHECK(findings_in(R"(var awake = off
table Item(name: text) { rope "Rope"; lamp "Lamp" }
scene a {
    add_dialog "wake" "wake" wake on
    action unmatched(line: string) { if awake { ending "up" } }
}
action wake {
    if awake { pass }
    awake = on
    "${Item.rope.name}"
})")
              .empty());
}

TEST_CASE("Endings, lines and options that nothing reaches are found") {
    const Searched searched(R"(var trust = 0
scene a {
    choice { "Kind" { trust += 1 }; "Rude" { }; timeout 100 { ending "slow" } }
    choice { "Kind" { trust += 1 }
             "Secret" if trust > 1 { } }
    if trust > 2 { "Never." } else { "Always." }
    if trust > 2 { ending "best" }
    if trust == 2 { ending "good" }
    ending "plain"
})");
    CHECK(searched.findings() == "unreachable-ending 7, unreachable-line 5, unreachable-line 6");
    CHECK(searched.inputs_to("best") == "unreachable");
    CHECK(searched.inputs_to("good") == "1, 1");
    CHECK(searched.inputs_to("slow") == ":timeout");
}

TEST_CASE("A soft-lock stands at the decision that makes it one") {
    CHECK(findings_in(R"(var key = on
scene a {
    choice { "Keep the key" { }
             "Drop the key" { key = off } }
    while on { choice { "Wait" { }; "Open" if key { ending "out" } } }
})") == "soft-lock 4");
}

TEST_CASE("A story with no end at all has no soft-lock, and one that ends by running dry can have") {
    CHECK(findings_in(R"(scene a { add_dialog "wait" "w" w on; action w { "Time passes." } })").empty());
    CHECK(findings_in(R"(scene a { choice { "Stay" { goto b }; "Go" { } } }
scene b { add_dialog "wait" "w" w on; action w { "Time passes." } })") == "soft-lock 1");
}

TEST_CASE("A trap is found though the search of it never finishes") {
    const Searched searched(R"(var x = 0
scene a { choice { "Out" { ending "out" }; "In" { jump maze } } }
scene maze { while on { choice { "Left" { x -= 1 }; "Right" { x += 1 } }; if x == 3 { "A draught." } } })");
    CHECK_FALSE(searched.report.complete());
    CHECK(searched.findings() == "soft-lock 2");
}

TEST_CASE("Story errors are found, and what leads only to one is no soft-lock") {
    CHECK(findings_in(R"(var share = 2
scene a {
    choice { "Alone" { share = 0 }; "Leave" { jump b }; "Together" { } }
    choice { "Count" { let each = 10 / share } }
    ending "done"
}
scene b { "Nothing follows." })") == "story-error 4, story-error 7");
    CHECK(findings_in("var n = 2\nscene a { while on { choice { \"Again\" { n *= n }; \"Stop\" { return } } } }") ==
          "story-error 2");
    CHECK(findings_in("var zero = 0\naction init { zero = 1 / zero }\nscene a { }") == "story-error 2");
}

TEST_CASE("What is forgotten causes no error, and used-up questions are no soft-lock") {
    CHECK(findings_in("var by = 2\nscene a { choice { \"On\" { } }; \"${7 / by} ${random(-by, -1) % by}\" }").empty());
    CHECK(findings_in(R"(scene a { choice { "Out" { ending "out" }; "In" { } }
while on { choice { "A" once { }; "B" once { }; otherwise { return } } } })") == "story-error 2");
}

TEST_CASE("Endless loops are found, with pauses and without") {
    CHECK(
        findings_in("var n = 0\nscene a { choice { \"Go\" { }; \"Loop\" {\nwhile on { n += 1; \"Line ${n}\" } } } }") ==
        "soft-lock 3");
    CHECK(findings_in("scene a { choice { \"Go\" { }; \"Loop\" { f } } }\naction f { f }") == "story-error 2");
    CHECK(findings_in("scene a { let n = 0; while n < 1000 { n += 1; \"Line\" }; ending \"done\" }").empty());
}

TEST_CASE("Counters that only grow are searched to the end") {
    CHECK(findings_in(R"(var day = 0
var gold = 0
var debt = 0
action earn(pay: int) { gold += pay }
scene a {
    day += 1
    "Day ${day}, visit ${visits(a)}, ${gold * 10} pence."
    if day % 7 == 0 and visits(a) > 8 { "Market day." }
    choice { "Work" { earn (random(1, 2)) }; "Borrow" { debt -= 2 }; "Sail" if gold >= 4 { ending "sailed" } }
    if debt == -3 { "Never." }
    jump a
})") == "unreachable-line 10");
}

TEST_CASE("A search that is cut short says why, and calls nothing unreachable") {
    const Searched searched(R"(var gold = 0
scene a {
    choice { "Work" { gold += 2 }; "Spend" { gold -= 2 }; "Leave" { ending "left" } }
    if gold * gold == 20 { ending "odd" }
    if gold > 300 { ending "rich" }
    jump a
})",
                            {.states = 100, .seconds = 600});
    REQUIRE(searched.report.gaps.size() == 1);
    CHECK_THAT(searched.report.gaps[0].message, Catch::Contains("--max-states") && Catch::Contains("`gold`"));
    CHECK(searched.findings().empty());
    CHECK(searched.inputs_to("odd") == "unknown");
    // Only steering gets this far.
    CHECK_THAT(searched.inputs_to("rich"), Catch::EndsWith("1"));
    REQUIRE(searched.report.misses.size() == 1);
    CHECK(searched.report.misses[0].shortfall ==
          "`gold * gold == 20` did not hold; at the closest, `gold * gold` was 16");
    CHECK(searched.report.misses[0].closest);
}

TEST_CASE("Flags that are never read again are forgotten, also around a shared action") {
    const Searched searched(
        "action beat { choice { \"On\" { } } }\nscene a {\n" +
        repeated(60, "choice { \"Yes\" { tag \"f@\" }; \"No\" { } }; beat; if tagged(\"f@\") { \"Set @\" }\n") + "}");
    CHECK(searched.report.complete());
    CHECK(searched.report.states == 3 * 60 + 1);
    CHECK(searched.report.cover.size() == 2);
}

TEST_CASE("A hub's questions are searched in one order, unless one can change something") {
    const std::string questions = repeated(40, "\"Ask @\" once { \"Answer @\" }\n");
    const Searched all("scene a { while on { choice {\n" + questions + "otherwise { ending \"all\" } } } }");
    CHECK(all.report.complete());
    CHECK(all.report.states == 41);
    CHECK(findings_in(R"(var lit = off
scene a { while on { choice {
    "Chat" once { }
    "Look" once { if lit { tag "seen" } }
    "Light" { lit = on }
    "Leave" if tagged("seen") { ending "out" }
} } })") == "soft-lock 4");
}

TEST_CASE("Every result of `random` that can differ is tried") {
    CHECK(findings_in(R"(scene a {
    let roll = random(1, 1000000000)
    if roll == 777777 { "Jackpot." }
    if roll > 1000000000 { "Never." }
    while random(1, 6) != 6 { "Again." }
    let sum = 0
    let turn = 0
    while turn < 12 { turn += 1; sum += random(0, 2) }
    if sum == 24 { "All twos." }
})") == "unreachable-line 4");
    const Searched wide("scene a { let n = random(1, 1000000); if n * n == 2 { \"Never.\" } }");
    CHECK_FALSE(wide.report.complete());
    CHECK(wide.findings().empty());
}

TEST_CASE("A duration matters only if forks race") {
    CHECK(findings_in("scene a { wait (random(1, 100000)); \"Done.\" }").empty());
    CHECK(findings_in(R"(var last = 0
scene a { let ms = random(1, 9); "Go."; fork { wait ms; last = 1 }; wait 8; last = 2; join
    if last == 1 { "The fork lost." } else { "The fork won." } })")
              .empty());
}

TEST_CASE("An extern func gives results of every sort, or the samples that it lists") {
    const std::string body =
        "\nscene a { let n = dice(); if n == 6 { ending \"six\" }; if n > 6 { ending \"more\" }; ending \"less\" }";
    const Searched guessed("extern func dice() -> int" + body);
    CHECK(guessed.report.complete());
    CHECK(guessed.inputs_to("more") == "7");
    const Searched listed("extern func dice() -> int = 1, 2 * 3" + body);
    CHECK(listed.inputs_to("six") == "6");
    CHECK(listed.inputs_to("more") == "unknown");
    CHECK(findings_in(R"(enum Sky { clear, grey }
extern func sky() -> Sky
extern func user() -> string
scene a { let s = sky(); let u = user(); if s == Sky.grey and u == ":root" { "Both." } })")
              .empty());
    CHECK_THROWS_WITH(Searched("extern func dice() -> int = \"six\"" + body), Catch::Contains("wrong-type"));
}

TEST_CASE("Persistent variables are tried as endings leave them") {
    const Searched searched(R"(persistent var runs = 0
persistent var never = off
action init { if runs >= 2 { tag "veteran" } }
scene a {
    if never { "Never." }
    choice { "End" { runs += 1; ending "plain" }; "Truth" if tagged("veteran") { ending "true" } }
})");
    CHECK(searched.inputs_to("true") == "1, :restart, 1, :restart, 2");
    CHECK(searched.findings() == "unreachable-line 5");
}
