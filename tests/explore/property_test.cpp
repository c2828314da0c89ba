// The search against brute force, on random stories.

#include <catch2/catch.hpp>
#include <numeric>

#include "compiler/tools/guide/guide.h"
#include "tests/explore/brute_force.h"
#include "tests/explore/searched.h"
#include "tests/support/random_story.h"
#include "tests/support/seeds.h"

namespace ssf::testing {
namespace {

constexpr std::int64_t kProofWork = 300'000;

// Stories that go round: hubs, counters that never stop, and ways to get stuck. `@x` is one of the pieces for x.
std::string expand_pieces(std::string_view pattern, Dice& dice) {
    static const std::map<char, std::vector<std::string_view>> kPieces = {
        {'s', {"a", "b"}},
        {'t', {"p", "q"}},
        {'n', {"1", "2", "3"}},
        {'c',
         {R"(tagged("@t"))", R"(not tagged("@t"))", "n > @n", "n < @n", "n + 1 == @n", "n % 2 == 0", "big(n)",
          "5 - n > @n", "visits(a) == @n", "random(0, 2) == 0", R"(word == "@t")"}},
        {'e',
         {"\"Line\"", "\"Line ${n}\"", R"(tag "@t")", R"(untag "@t")", "n += @n", "n = 0", "bump @n", R"(word = "@t")",
          "goto @s", "if @c { @e }", "if @c { \"Yes\" } else { \"No\" }", "pop_@t", "question",
          R"(switch_dialog "@s.d" off)", "fork { wait 5; if @c { n = 1 } }"}},
        {'g', {"Good.rope", "Good.lamp"}},
        {'C', {"@g in bag", "length(path) == @n", "owed[@g] > 0", "me.fed", "cycle_is_odd", "next == b", "@c"}},
        {'E',
         {"bag += @g", "bag -= @g", "if length(path) < 2 { path += @g }", "path -= @g", "owed[@g] = @n", "owed -= @g",
          "me.fed = not me.fed", "next = @s", "flip", "bag += pick(Good)", "\"Line ${path[0].name}\"", "call errand",
          "errand = flip", "for one in path { if one in bag { \"Line ${sequence(\"@t\", \"@t\")}\" } }"}},
        {'W', {"otherwise { @x }", R"("Wait" { })", "timeout 5 { @E }\notherwise { @x }"}},
        {'O',
         {R"(for good in Good { "Buy ${good.name}" needs not (good in bag) { bag += good } })",
          R"(for good in bag { "Sell ${good.name}" once { bag -= good; @E } })",
          R"(for good in path { "Undo ${good.name}" if good.price > 1 { path -= good } })",
          R"(if @C { "Go" { jump next } } else { "Do" { @E } })", R"("Try" needs @C { @x })", R"("Try" { @E; @E })"}},
        {'N', {"n = (n + @n) % 5", "n = 0", "lit = not lit", "bag += @g", "bag -= @g", R"(tag "@t")"}},
        {'Q', {"n == @n", "n > @n", "lit", "not lit", "@g in bag", R"(tagged("@t"))"}},
        {'P',
         {R"(button "Do" { @N })", R"(button "Say" needs @Q { @N; "Line"; @N })", R"(toggle "Lit" lit)",
          R"(if @Q { button "End" { ending "@t" } })", R"(slider "N" n max=3)", R"(button "Tab" { tab = 1 - tab })",
          R"(button "Tab" { tab = 1 - tab }; if tab == 1 { button "Hid" { @N } })", R"(button "Use" { n = tab })",
          R"(for good in bag { button good.name { bag -= good; n = good.price } })",
          R"(button "Open" needs @Q { open_screen inner @n })", R"(button "Hide" { hide_screen hud })"}},
        {'L',
         {"\"Line\"", "@N; \"Line\"; @N", "\"Line\"; if @Q { \"Yes\" } else { \"No\" }", "n = desk()",
          "show_screen hud", R"(if on { let old = n; "Line"; if old != n { ending "changed" } })",
          "\"Line ${6 / (n - 3)}\"", R"(choice { "A" if @Q { @N }; "B" needs @Q { ending "@t@n" }; "C" { } })"}},
        {'T',
         {"a > @n", "a + b >= 2 * @n", "a == b", "b % 2 == 1", "a - @n < 0", "above(b, @n)", "not above(a, day)",
          "f > @n", "a * b == 6", "b / 2 != 1", "day == @n", "a >= @n and b >= @n + 2", R"(tagged("@t"))",
          "visits(days) > 4", "a in 2..3", "random(0, 2) > a"}},
        {'M',
         {"a += @n", "b += random(0, 2)", "a -= 1", "b = max(0, b - 2)", "b = min(b * 2, 8)", "shift @n", "f *= 2",
          "b = a % 3", R"(tag "@t")", "a = 6 / b", "if @T { a += 2 }", "for i in 1..@n { b += 1 }",
          "a = Good.lamp.price"}},
        {'A',
         {R"("Do" { @M; @M })", R"("If" if @T { @M })", R"("Buy" needs b >= 2 { b -= 2; @M })", R"("Once" once { @M })",
          R"(for good in Good { "Buy ${good.name}" needs b >= good.price { b -= good.price; a += 1 } })",
          R"(if @T { "In" { @M } } else { "Out" { @M } })"}},
        {'Z', {R"("Rest" { })", R"("Rest" { })", "otherwise { @Y }", "timeout 5 { @M }"}},
        {'Y',
         {"\"Line\"", R"(ending "early")", "@M", "goto last; return", "return",
          R"(show "Pop" none noted; goto days; return)",
          R"(while a > 0 { choice { "Wait" { }; "Pay" if b > 0 { a -= 1 } } })"}},
        {'x', {"jump @s", "jump @s", "return", R"(ending "@t")", R"(ending "@t@n")"}},
        {'o',
         {R"("Chat" once { "Line" })", R"("Ask" once { if @c { @e } })", R"("Do" once { @e })", R"("Go" if @c { @x })",
          R"("Try" { @e })", R"("Note" once as "@t" { })", R"("Leave" once { @e; @x })"}},
        {'w', {"otherwise { @x }", "otherwise { @x }", R"("Wait" { })", "timeout 5 { @e }\notherwise { @x }"}},
        {'h',
         {"add_dialog \"go\" \"d\" go on\naction go { @e; if @c { @x } }\n@e\nwhile on { choice "
          "{\n@o\n@o\n@o\n@o\n@w\n} }"}},
    };
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        text += pattern[at] == '@' ? expand_pieces(dice.pick(kPieces.at(pattern[++at])), dice)
                                   : std::string(1, pattern[at]);
    }
    return text;
}

// Each scene starts with a choice, so that none can go round with no decision. At most two pop-ups wait
// in the queue, or there would be no end of states.
constexpr std::string_view kHubStory = R"(var n = 0
var word = ""
func big(x: int) -> bool = x >= 4
action bump(by: int) { n += by }
action pop_p { if not tagged("queued p") { tag "queued p"; show "Pop" none noted } }
action pop_q { if not tagged("queued q") { tag "queued q"; show "Pop" none noted } }
action noted { untag "queued p"; untag "queued q"; if @c { tag "@t" } }
action question { let was_big = big(n); choice { "Yes" { n = 0 }; "No" { } }; if was_big { "Big" } }
scene a { choice { "On" { }; "End" if @c { ending "early" } }
@h
}
scene b { choice { "On" { } }
@h
})";

constexpr std::string_view kShopStory = R"(table Good(name: text, price: int) { rope "Rope" 1; lamp "Lamp" 2 }
record Me(fed: bool = off)
var n = 0
var word = ""
var bag: set<Good> = []
var path: list<Good> = []
var owed: map<Good, int> = []
var me = Me()
var next: scene = a
var errand: action = none
var cycle_is_odd = off
func big(x: int) -> bool = x >= 4
action flip { cycle_is_odd = cycle(on, off) }
scene a { while on { choice {
@O
@O
@O
@W
} } }
scene b { choice { "On" { @E }; "End" if @C { ending "early" } }
while on { choice {
@O
@O
@W
} } })";

constexpr std::string_view kScreenStory = R"(table Good(name: text, price: int) { rope "Rope" 1; lamp "Lamp" 2 }
var n = 0
var lit = off
var bag: set<Good> = []
screen inner(given: int) { button "Set" { n = given; close_screen }; button "Back" { close_screen } }
screen hud { var tab = 0
@P
@P
}
screen desk -> int { var tab = 0
@P
button "Leave" needs @Q { return tab }
}
scene a { show_screen hud
@L
@L
@L
hide_screen hud
@L
if @Q { ending "good" }
ending "plain" })";

// Numbers that stay small, so that brute force can finish, in loops that proofs must bound.
constexpr std::string_view kSimStory = R"(table Good(name: text, price: int) { rope "Rope" 1; lamp "Lamp" 3 }
var day = 0
var a = 0
var b = @n
var f = 0.5
func above(x: int, least: int) -> bool = x > least
action shift(by: int) { a = clamp(a + by, -4, 9) }
action noted { @M }
scene days {
    day += 1
    if day > @n + 2 { jump last }
    choice {
        @A
        @A
        @A
        @Z
    }
    if @T { @Y }
    jump days
}
scene last {
    for turn in 1..2 { choice { @A; "Rest" { } } }
    if @T { ending "one" }
    if @T and @T { ending "two" }
    if @T or @T { "Line" } else { "Other" }
    if @T { ending "three" } else if @T { "More" }
    ending "four"
})";

// Each draw multiplies brute force's states, so all but a story's first few are of two results.
std::string with_few_wide_draws(std::string text) {
    constexpr int kWideDraws = 3;
    int draws = 0;
    for (auto at = text.find("random("); at != std::string::npos; at = text.find("random(", at + 1)) {
        if (++draws > kWideDraws) text.replace(at, text.find(')', at) - at, "random(1, 2");
    }
    return text;
}

// Every plan is tried, and none may claim what is false.
void compare_proofs(const std::string& text, const BruteForce& brute) {
    const ir::Story checked = check_story(text);
    const std::unique_ptr<Guide> guide = study_of(checked).guide;
    Goals met = brute.reached;
    met.resize(guide->proof().possible.size());
    std::vector<abi::Word> open(met.size());
    std::iota(open.begin(), open.end(), 0);
    for (Guide::Effort effort{kProofWork, [] { return false; }}; guide->prove_more(met, open, effort);) {
    }
    for (std::size_t op = 0; op < brute.reached.size(); ++op) {
        INFO("line " << checked.ops[op].line);
        if (brute.reached[op]) CHECK(guide->proof().possible[op]);
    }
    if (guide->proof().harmless) CHECK((brute.error_lines.empty() && !brute.can_get_stuck));
}

// Where a line is a place to decide, brute force counts it as a step of a route, and the search does not.
explore::Report compare_with_brute_force(const std::string& text, bool fold, bool same_lengths = true) {
    constexpr std::int64_t kMostStates = 200'000;
    INFO(text);
    const Searched searched(text, {.states = kMostStates, .seconds = 600});
    const explore::Report& report = searched.report;
    // No search can type every line. It must still find all that brute force does with its lines and a few more.
    for (const explore::Gap& gap : report.gaps) REQUIRE_THAT(gap.message, Catch::StartsWith("more can be typed"));
    std::set<std::string> lines = {"go", "take a", "take it all", "Ada", "12", "p"};
    for (const explore::Route& route : report.cover) lines.insert(route.inputs.begin(), route.inputs.end());
    auto brute = brute_force(*searched.story, lines, fold, kMostStates);
    REQUIRE(brute);
    compare_proofs(text, *brute);

    CHECK(std::equal(brute->reached.begin(), brute->reached.end(), report.reached.begin()));
    std::map<std::string, std::size_t> endings;
    for (const explore::Ending& ending : report.endings) {
        if (ending.route) endings[ending.name] = ending.route->inputs.size();
    }
    for (auto& [name, length] : brute->endings)
        length = same_lengths || !endings.contains(name) ? length : endings[name];
    CHECK(endings == brute->endings);
    std::set<abi::Word> error_lines;
    bool can_get_stuck = false;
    for (const explore::Finding& finding : report.findings) {
        if (finding.kind == explore::Finding::Kind::story_error) error_lines.insert(finding.place.line);
        can_get_stuck = can_get_stuck || finding.kind == explore::Finding::Kind::soft_lock;
    }
    CHECK(error_lines == brute->error_lines);
    CHECK(can_get_stuck == brute->can_get_stuck);
    return report;
}

}  // namespace

TEST_CASE("On random stories that use most of the language, the search finds what brute force does") {
    for (const std::uint64_t seed : seeds(20)) {
        CAPTURE(seed);
        const RandomStory story(seed, {.scenes = 1 + seed % 2, .errors = true, .externs = false, .presses = false});
        compare_with_brute_force(with_few_wide_draws(story.text()), false);
    }
}

TEST_CASE("On random stories that go round, the search finds what brute force does") {
    for (const std::uint64_t seed : seeds(16)) {
        CAPTURE(seed);
        Dice dice(seed);
        compare_with_brute_force(expand_pieces(kHubStory, dice), true);
    }
}

TEST_CASE("On random stories of collections and generated options, the search finds what brute force does") {
    for (const std::uint64_t seed : seeds(24)) {
        CAPTURE(seed);
        Dice dice(seed);
        compare_with_brute_force(expand_pieces(kShopStory, dice), true);
    }
}

TEST_CASE("On random sims, the search finds what brute force does, and one that is cut short claims nothing else") {
    for (const std::uint64_t seed : seeds(16)) {
        CAPTURE(seed);
        Dice dice(seed);
        const std::string text = expand_pieces(kSimStory, dice);
        const explore::Report whole = compare_with_brute_force(text, false);
        INFO(text);
        const Searched cut(text, {.states = 1, .seconds = 600});
        for (std::size_t goal = 0; goal < whole.reached.size(); ++goal)
            CHECK((!cut.report.reached[goal] || whole.reached[goal]));
        for (std::size_t at = 0; at < whole.endings.size(); ++at) {
            if (cut.report.endings[at].reachable)
                CHECK(cut.report.endings[at].reachable == whole.endings[at].reachable);
        }
        if (cut.report.complete()) CHECK(cut.report.lines_reached == whole.lines_reached);
    }
}

TEST_CASE("On random stories with screens, the search finds what brute force does") {
    for (const std::uint64_t seed : seeds(30)) {
        CAPTURE(seed);
        Dice dice(seed);
        compare_with_brute_force(expand_pieces(kScreenStory, dice), false, false);
    }
}

}  // namespace ssf::testing
