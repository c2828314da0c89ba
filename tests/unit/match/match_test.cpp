#include "runtime/match/match.h"

#include <catch2/catch.hpp>
#include <string>

namespace ssf::match {
namespace {

Pattern pattern_of(std::string_view regex) { return std::get<Pattern>(Pattern::compile(regex)); }

std::optional<std::vector<Capture>> captures_of(std::string_view regex, std::string_view typed) {
    Line line(typed);
    return pattern_of(regex).match(line);
}

struct Case {
    const char* regex;
    const char* typed;
    bool matches;
};

void check_cases(std::initializer_list<Case> cases) {
    for (const Case& one : cases) {
        CAPTURE(one.regex, one.typed);
        CHECK(captures_of(one.regex, one.typed).has_value() == one.matches);
    }
}

std::string refusal_of(std::string_view regex) {
    const auto compiled = Pattern::compile(regex);
    const auto* error = std::get_if<PatternError>(&compiled);
    return error != nullptr ? error->message + "; " + error->hint : "accepted";
}

TEST_CASE("a typed line is normalised") {
    CHECK(Line("\u3000 Ｔａｋｅ \t\u00A0the\u2028ёлка \r").text() == "Take the ёлка");
    CHECK(Line("  ").text().empty());
}

TEST_CASE("the whole line must match, in any letter case") {
    check_cases({{"go|go up", "GO UP", true},
                 {"go", "go up", false},
                 {"up", "go up", false},
                 {"", " ", true},
                 {"дверь", "ДВЕРЬ", true},
                 {"a{1,2}", "aa", true},
                 {"(?<!x)a(?#it's [)", "a", true}});
}

TEST_CASE("a pattern's literals are normalised as the line is") {
    check_cases({{"ｇｏ\u3000 up", "go up", true},
                 {" go ", "go", true},
                 {" ?go", "go", true},
                 {"なに？", "なに?", true},
                 {"なに？", "な", false},
                 {"（a）", "(a)", true},
                 {"well…?", "well", true},
                 {"well…?", "well...", true},
                 {"well…", "wellabc", false},
                 {"cafe\u0301?", "caf", true},
                 {"cafe\u0301", "café", true},
                 {"ｶﾞ", "ガ", true},
                 {"[０-９]+", "4２", true},
                 {"[－＾]", "^", true},
                 {"[，-．-z]", "a", false},
                 {R"(\Qa.？\E)", "a.?", true},
                 {R"(a\.\ b)", "a. b", true},
                 {"(?x) go \\ up # a [comment\n !", "go up!", true}});
}

TEST_CASE("ё is е") {
    check_cases({{"ёлка", "ЕЛКА", true},
                 {"елка", "Ёлка", true},
                 {"елка", "е\u0308лка", true},
                 {R"(\x{451}ж)", "еж", true},
                 {"[ё]ж", "ёж", true},
                 {"[^ё]ж", "ёж", false},
                 {"[а-ё]+", "яма", true},
                 {"[ё-ђ]", "ё", true},
                 {"[ё-ђ]", "ж", false}});
}

TEST_CASE("words include combining marks") {
    check_cases({{R"(\w+)", "नमस्ते", true},
                 {R"([\w-]+)", "น้ำ-a", true},
                 {R"(.\W.*)", "ते", false},
                 {R"(\bते\b)", "ते", true},
                 {R"(त\B.)", "ते", true},
                 {R"(\d+)", "٤٢", true},
                 {"[[:alpha:]]+[[]", "ab[", true},
                 {R"([\x41-\x43]\p{Greek})", "bα", true}});
}

TEST_CASE("named groups keep what was typed") {
    CHECK(captures_of("(?<who>\\w+)( and (?<also>\\w+))?", " Алёна ") ==
          std::vector<Capture>{{"who", "Алёна"}, {"also", ""}});
    CHECK(captures_of("(?<ёж>.)\\k<ёж>", "aa") == std::vector<Capture>{{"ёж", "a"}});
    CHECK(captures_of("(?J)(?<n>a)|(?<n>b)", "b") == std::vector<Capture>{{"n", "b"}});
    std::string many_groups;
    for (int i = 0; i < 40; ++i) many_groups += "(a?)";
    CHECK(captures_of(many_groups + "(?<last>b)", "aab") == std::vector<Capture>{{"last", "b"}});
}

TEST_CASE("Java's syntax is refused by name") {
    for (const char* regex :
         {"[a-z&&[^b]]", "[a-c[x-z]]", R"(\u0451)", "(?U)a", "(?iu)a", R"(\p{javaLowerCase})", R"(\p{IsCyrillic})"}) {
        CHECK_THAT(refusal_of(regex), Catch::Contains("Java"));
    }
}

TEST_CASE("a broken pattern says what is wrong") {
    CHECK_THAT(refusal_of("(take"), Catch::Contains("`(` in this pattern is never closed"));
    CHECK_THAT(refusal_of("take)"), Catch::Contains("closes nothing"));
    CHECK_THAT(refusal_of("[a-"), Catch::Contains("`[` in this pattern is never closed"));
    CHECK_THAT(refusal_of("*"), Catch::Contains("nothing before it"));
    CHECK_THAT(refusal_of("[я-а]"), Catch::Contains("range out of order"));
    CHECK_THAT(refusal_of(std::string(32'001, 'a')), Catch::Contains("longer than 32000 bytes"));
    CHECK(refusal_of(std::string(32'000, 'a')) == "accepted");
    for (const char* cut_short : {"\\", "(?", "(?<a", "\\p{", "\\x{", "\\x{d800}", "\\x{110000}", "[[:", "(*"}) {
        CHECK(refusal_of(cut_short) != "accepted");
    }
}

TEST_CASE("runaway patterns do not match, and leave the others their turn") {
    Line line(std::string(4000, 'a') + "!");
    const Pattern runaway = pattern_of("(a+)+b?|.*");
    for (int i = 0; i < 50; ++i) CHECK_FALSE(runaway.match(line));
    CHECK(pattern_of("a+!").match(line));
}

TEST_CASE("an ordinary pattern has work enough for the longest line") {
    std::string words;
    while (words.size() < 4090) words += "a b ";
    CHECK(captures_of(R"((?:(\w|-)+ )*(?<last>.+))", words) == std::vector<Capture>{{"last", "b"}});
}

}  // namespace
}  // namespace ssf::match
