// Lines that the search makes up.

#include <catch2/catch.hpp>

#include "tests/explore/searched.h"

using ssf::testing::Searched;

namespace {

// The second dialog, on line 3, wins the game.
Searched behind(const std::string& first, const std::string& second) {
    return Searched(
        "scene a {\nadd_dialog r\"" + first + "\" \"first\" first on\nadd_dialog r\"" + second +
        "\" \"second\" second on\naction first { ending \"first\" }\naction second { ending \"second\" } }");
}

Searched capturing(const std::string& pattern, const std::string& condition) {
    return Searched("scene a {\nadd_dialog r\"" + pattern + "\" \"d\" d on\naction d(x: string) { if " + condition +
                    " { ending \"won\" }\nending \"lost\" } }");
}

}  // namespace

TEST_CASE("A line is made up for every kind of pattern") {
    const std::string pattern = GENERATE(
        as<std::string>(), "(take|get) (the )?rope", R"(\d{3}-[a-f]{2,})", R"(^go\s+[^x ]\w*\.$)",
        "(зажечь|зажги) ёлку", R"(\p{Han}{2}\p{Armenian})", R"((?=.*b)[ab]{3})", R"((?<w>ho|ha) \k<w>)", R"(\bsay\b.+)",
        ":colon", R"(\Qa+b\E)", "[[:upper:]]!", R"(\x{41}[\]\-])", "ＦＵＬＬ？", "(?i)a{2}+", "");
    INFO(pattern);
    const Searched searched = behind("other", pattern);
    CHECK(searched.report.endings[1].route.has_value());
    CHECK(searched.report.complete());
}

TEST_CASE("What a line is looked up in is tried") {
    const Searched searched(R"(const kin = ["zog", "bob"]
table Spell(word: string) { fire "ignis"; ice "gelu" }
var prices = ["eel": 3]
var name = ""
scene a {
    ask name "Well?"
    if name in kin { ending "kin" }
    if prices[name] > 2 { ending "fish" }
    for spell in Spell { if spell == Spell.ice and name == spell.word { ending "ice" } }
    ending "other"
})");
    CHECK(searched.inputs_to("kin") == "zog");
    CHECK(searched.inputs_to("fish") == "eel");
    CHECK(searched.inputs_to("ice") == "gelu");
}

TEST_CASE("A dialog is shadowed only if earlier ones take its every line") {
    for (const auto& [first, second] :
         {std::pair{"take .*", "take (the )?lamp"}, {"look.*", R"(look at \w+)"}, {"[0-9]+|.*[^0-9].*", ".+"}}) {
        INFO(second);
        CHECK(behind(first, second).findings() == "unreachable-ending 5, shadowed-dialog 3");
    }
    CHECK(behind("take (rope|lamp)", "take (lamp|oar)").inputs_to("second") == "take oar");
    CHECK(behind(".{0,20}", "x+").inputs_to("second") == std::string(21, 'x'));
    CHECK(behind("say [^q]*", "say .+").inputs_to("second") == "say q");
}

TEST_CASE("A dialog that only another spelling reaches is not shadowed") {
    CHECK(behind("masse", "maße").inputs_to("second") == "maße");
    CHECK(behind("stra.e", "straße").inputs_to("second") == "strasse");
    CHECK(behind("[^']+", "l’eau").inputs_to("second") == "l'eau");
    CHECK(behind("[^’]+", "l'eau").inputs_to("second") == "l’eau");
    CHECK(behind("(?=s)stra.e", "straße").inputs_to("second") == "strasse");
    for (const auto& [first, second] : {std::pair{"stra.+", "straße"}, {"[a-zß]+", "straße"}, {"l’.*", "l’eau"}}) {
        INFO(first);
        CHECK(behind(first, second).findings() == "unreachable-ending 5, shadowed-dialog 3");
    }
}

TEST_CASE("A dialog that is hidden only for a time is not shadowed") {
    CHECK(Searched(R"(scene a {
    add_dialog "i feel .+" "feel" feel on
    add_dialog "i feel fine" "fine" fine on
    action feel { switch_dialog "feel" off }
    action fine { ending "fine" }
})")
              .findings()
              .empty());
}

TEST_CASE("A capture takes the values that the story compares it with") {
    for (const auto& [pattern, condition, line] : {
             std::tuple{"say (?<x>.+)", R"(x == "Open Sesame")", "say Open Sesame"},
             {R"(say (?<x>\w+)( please)?)", R"(lower(x) == "xyz")", "say xyz"},
             {R"(dial (?<x>\d{6}))", "int(x) + 1 == 43", "dial 000042"},
             {"(?<x>.+)", "length(x) == 6", "xxxxxx"},
             {"take (?<x>rope|lamp)", R"(x != "rope" and x != "lamp")", "take LAMP"},
             {"take (?<x>l'eau)", R"(lower(x) != "l'eau")", "take l’eau"},
             {"go (?<x>straße)", R"(x == "STRASSE")", "go STRASSE"},
             {"say (?<x>.+)", "x == \"cafe\u0301\"", "say café"},
             {"say (?<x>.+)", R"(x == "น้ำ")", "say น้ำ"},
             {"wave( (?<x>.+))?", R"(x == "")", "wave"},
         }) {
        INFO(pattern);
        const Searched searched = capturing(pattern, condition);
        CHECK(searched.inputs_to("won") == line);
        CHECK(searched.report.complete());
        CHECK(searched.findings().empty());
    }
}

TEST_CASE("A typed number is worked back from the result that the story wants") {
    for (const auto* condition :
         {"int(x) * 2 == 9422", "3 * int(x) == 14133", "int(x) / 7 == 673", "int(x) * 2 + 100 == 9522",
          "(int(x) - 700) * 2 == 8022", "10000 - int(x) * 2 == 578"}) {
        INFO(condition);
        CHECK(capturing(R"(dial (?<x>\d{4}))", condition).inputs_to("won") == "dial 4711");
    }
}

TEST_CASE("A value that the pattern cannot give makes a line unreachable, and one that int() refuses is an error") {
    CHECK(capturing("say (?<x>[a-z]+)", R"(x == "two words")").findings() == "unreachable-ending 3");
    CHECK(capturing(R"(dial (?<x>\d\d))", "int(x) > 99").findings() == "unreachable-ending 3");
    CHECK(capturing(R"(dial (?<x>\w+))", "int(x) == 7").findings() == "story-error 3");
    CHECK(capturing(R"(dial (?<x>\d+))", "int(x) == 7").inputs_to("won") == "dial 7");
}

TEST_CASE("What cannot be tried in full leaves the search incomplete") {
    const Searched searched = capturing("say (?<x>.+)", R"(x + x == "abab")");
    CHECK(searched.inputs_to("won") == "unknown");
    REQUIRE(searched.report.gaps.size() == 1);
    CHECK(searched.report.gaps[0].place.line == 2);
}

TEST_CASE("`ask` and `unmatched` are given what the story looks for, also in its variables") {
    const Searched searched(R"(var name = ""
var secret = ""
func is_king(who: string) -> bool = lower(who) == "arthur"
action unmatched(line: string) { if line == secret { ending "guessed" } }
scene a {
    ask name "Who?"
    if is_king(name) { ending "king" }
    secret = "word ${random(7, 8)}"
    add_dialog "leave" "leave" leave on
    action leave { ending "left" }
})");
    CHECK(searched.inputs_to("king") == "arthur");
    CHECK(searched.inputs_to("guessed") == "something, word 7");
}

TEST_CASE("A name that is only shown is asked for once") {
    const Searched searched(
        "var name = \"\"\nscene a { ask name \"Who?\" pattern=r\"\\D{2,9}\"; \"Hello, ${name}.\" }");
    CHECK(searched.report.complete());
    CHECK(searched.report.states == 2);
}
