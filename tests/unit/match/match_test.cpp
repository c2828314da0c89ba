#include "runtime/match/match.h"

#include <catch2/catch.hpp>
#include <random>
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

TEST_CASE("what capitals and keyboards change fits loosely, either way round") {
    for (const auto& [one, other] : {std::pair{"ileri git", "İleri git"},
                                     {"ileri", "i\u0307leri"},
                                     {"ileri", "I\u0307LERI\u0307"},
                                     {"kapıyı aç", "KAPIYI AÇ"},
                                     {"straße", "STRASSE"},
                                     {"STRAẞE", "strasse"},
                                     {"άνοιξε", "ΑΝΟΙΞΕ"},
                                     {"α\u0301νοιξε", "ΑΝΟΙΞΕ"},
                                     {"ταΐζω σκύλους", "ΤΑΪΖΩ ΣΚΥΛΟΥΣ"},
                                     {"ᾠδή", "ΩΔΗ"},
                                     {"l'eau", "l’eau"},
                                     {"geht’s", "geht´s"},
                                     {"п'ять", "пʼять"},
                                     {"say \"hi\"", "say “hi”"}}) {
        for (const auto& [regex, typed] : {std::pair{one, other}, {other, one}}) {
            CAPTURE(regex, typed);
            Line line(typed);
            CHECK_FALSE(pattern_of(regex).match(line, Fit::exact));
            CHECK(pattern_of(regex).match(line, Fit::loose));
        }
    }
    check_cases({{"aç", "ac", false}, {"schön", "schon", false}, {"é", "E", false}, {"й", "и", false}});
}

TEST_CASE("classes, groups and repeats fit loosely too") {
    check_cases({{"kap[ıi]y[ı] (aç|kapat)", "KAPIYI AÇ", true},
                 {"[a-zçğıöşü ]+", "İLERİ GİT", true},
                 {"(die )?stra[ßx]e", "DIE STRASSE", true},
                 {"stra[ßx]e", "strase", false},
                 {"fuß?ball", "FUSSBALL", true},
                 {"fuß?ball", "fuball", true},
                 {"fuß?ball", "fusball", false},
                 {"stras{1,2}e", "Straße", true},
                 {"(stras)(se)", "straße", true},
                 {"[à-ÿß]{2}’", "ÄSS'", true},
                 {"[άέ]νοιξε", "ΕΝΟΙΞΕ", true},
                 {"[α-ω]+", "ώρα", true},
                 {"l[’]eau", "l'eau", true},
                 {"l[`]eau", "l'eau", true},
                 {"[a-z']+", "don’t", true},
                 {R"(\Qit’s\E \x{3ac})", "IT'S Α", true},
                 {"[^ß]+", "maß", false},
                 {"[^ı]+", "kapı", false},
                 {"[^’]+", "l’eau", false},
                 {"(?!straße).*", "straße", false},
                 {"(?-i)straße", "STRASSE", false},
                 {".(?<=[aß])x", "ßx", true}});
}

TEST_CASE("a capture is what was typed, whatever was made of it to match") {
    for (const std::string typed :
         {"น้ำ", "ຄຳ", "x² ﬁn…", "½ ™", "はい！（本当？）", "ㅋㅋ ㄱㅏ", "a´a ¨", "Straße İı’", "ΐ"}) {
        for (std::string line : {"say ", "Grüß’ "}) {
            CHECK(captures_of("(say|GRÜSS') (?<x>.+) now", line.append(typed) + " now") ==
                  std::vector<Capture>{{"x", typed}});
        }
    }
    CHECK(captures_of("(?<x>น้ำ)(?<y>.*)", "น้ำตา") == std::vector<Capture>{{"x", "น้ำ"}, {"y", "ตา"}});
    CHECK(captures_of("(?<x>.+)", "cafe\u0301 ｒｏｐｅ！ ｶﾞ") == std::vector<Capture>{{"x", "café rope! ガ"}});
    CHECK(captures_of("(?<x>ıs)(?<y>sı)", "IßI") == std::vector<Capture>{{"x", "Is"}, {"y", "sI"}});
}

TEST_CASE("cutting a line into letters leaves its normal form as it is") {
    const std::u32string_view pieces =
        U"aeiIİıßαάΐ´¨ ’\u0301\u0307\u0323\u0345น้ำㄱㅏㄳ가\u11A8ｶﾞ\u3099ﬁ½ёො\u0DCA\u0F73";
    std::mt19937 dice(1);
    for (int round = 0; round < 2000; ++round) {
        std::string typed;
        while (typed.size() < 12) typed += encode(pieces[dice() % pieces.size()]);
        const std::string line = tidied(typed);
        CAPTURE(typed);
        REQUIRE(NormalLine(line, Fit::exact).text() == tidied(normal_form(typed, Fit::exact)));
        const NormalLine loose(line, Fit::loose);
        REQUIRE(loose.original(line, 0, loose.text().size()) == line);
    }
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
