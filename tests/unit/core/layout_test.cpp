// The tree, its layout and its focus, with no window.

#include <ssf/game.h>
#include <ssf/layout.h>

#include <catch2/catch.hpp>
#include <cmath>

#include "tests/support/stories.h"

namespace ssf::testing {
namespace {

// A character is 10 by 20, and a picture 200 by 100.
struct Typewriter : Measurer {
    Point text(const Element& element, const Lettering& /*lettering*/, float width) override {
        const auto whole = static_cast<float>(element.text.plain().size()) * 10;
        return {std::min(whole, width), 20 * std::max(std::ceil(whole / width), 1.0F)};
    }
    Point picture(const Element& /*element*/) override { return {200, 100}; }
};

// A screen that is shown in a window of 1000 by 500.
struct Shown {
    explicit Shown(const std::string& elements, bool right_to_left = false)
        : story(compile_story("var names = [\"a\", \"b\", \"c\"]\nscreen page {\n" + elements +
                              "\n}\nscene s { show_screen page; \"Line.\" }")),
          game(*story),
          viewport{{1000, 500}, right_to_left} {
        game.start();
        game.finish_act();
        refresh();
    }
    void refresh() { pane.show(game.screens().at(0), viewport, measurer); }

    std::size_t at(std::string_view words) const {
        const auto& all = pane.tree().elements;
        const auto found = std::ranges::find_if(all, [&](const Element& one) { return one.text.plain() == words; });
        REQUIRE(found != all.end());
        return static_cast<std::size_t>(found - all.begin());
    }
    // `X Y WIDTH HEIGHT`
    std::string box(std::size_t index) const {
        const Rect rect = pane.seen(index).rect;
        std::string text;
        for (const float one : {rect.x, rect.y, rect.w, rect.h}) text += std::to_string(std::lround(one)) + ' ';
        text.pop_back();
        return text;
    }
    std::string box(std::string_view words) const { return box(at(words)); }
    std::string step(std::string_view from, Point direction) {
        const std::array panes = {&pane};
        const std::optional<Spot> to = step_focus(panes, Spot{&pane, at(from)}, direction);
        return to ? pane.element(to->at).text.plain() : "";
    }

    StoryPointer story;
    Game game;
    Viewport viewport;
    Typewriter measurer;
    Pane pane;
};

}  // namespace

TEST_CASE("A row shares what is left by `grow`, and is mirrored for right-to-left") {
    const std::string row = R"(row width=500 padding=10 gap=20 { label "aa"; label "b" grow=1; label "c" grow=3 })";
    const Shown shown(row), mirrored(row, true);
    CHECK(shown.box("aa") == "10 10 20 20");
    CHECK(shown.box("b") == "50 10 110 20");
    CHECK(shown.box("c") == "180 10 310 20");
    CHECK(mirrored.box("aa") == "970 10 20 20");
    CHECK(mirrored.box("c") == "510 10 310 20");
}

TEST_CASE("A zoomed viewport scales and moves all that is in it") {
    Shown shown(R"(stack x=200 y="50%" width=100 height=40 { label "a" size=30 })");
    shown.viewport.zoom = 0.5F;
    shown.viewport.origin = {0, 70};
    shown.refresh();
    CHECK(shown.box("a") == "100 195 50 20");
    CHECK(shown.pane.lettering(shown.at("a")).size == 15);
}

TEST_CASE("Text wraps to its width, and rows and grids go on in another line") {
    const Shown shown(R"(column width=100 { label "0123456789012345678901234"; label "x" align_self="end" }
row width=100 wrap=on gap=10 { label "aaaa"; label "bbbb"; label "cccc" }
grid width=320 columns=3 gap=10 { for n in 1..4 { label n } })");
    CHECK(shown.box("x") == "90 60 10 20");
    CHECK(shown.box("bbbb") == "50 80 40 20");
    CHECK(shown.box("cccc") == "0 110 40 20");
    CHECK(shown.box("3") == "220 130 100 20");
    CHECK(shown.box("4") == "0 160 100 20");
}

TEST_CASE("An anchor is mirrored, and an exact position is not") {
    const std::string page = R"(label "corner" anchor="bottom_right" x=-10 y=-5
label "spot" x="25%" y="50%" pivot="center"
picture none width=100)";
    const Shown shown(page), mirrored(page, true);
    CHECK(shown.box("corner") == "930 475 60 20");
    CHECK(mirrored.box("corner") == "10 475 60 20");
    CHECK(shown.box("spot") == "230 240 40 20");
    CHECK(mirrored.box("spot") == "230 240 40 20");
    CHECK(shown.box(3) == "0 0 100 50");
}

TEST_CASE("What does not fit is marked, unless it scrolls") {
    const Shown shown(R"(column height=30 { label "a"; label "b" }
scroll height=30 { label "c"; label "d" })");
    CHECK(shown.pane.place(shown.at("a") - 1).overflows);
    CHECK(!shown.pane.place(shown.at("c") - 1).overflows);
    CHECK(shown.pane.place(shown.at("c") - 1).most_scroll == Approx(10).margin(0.01));
}

TEST_CASE("Only the rows in sight of a long list are visited") {
    Shown shown("scroll height=100 { for n in 1..10000 { label n } }");
    REQUIRE(shown.pane.scroll_to(shown.pane.scrolls().at(0), 20 * 5000 + 10));
    std::string seen;
    shown.pane.visit([&](const Pane::Seen& one) { seen += shown.pane.element(one.at).text.plain() + ' '; });
    CHECK(seen == "  5001 5002 5003 5004 5005 5006 ");
}

TEST_CASE("Focus stays with its loop value when the list changes") {
    Shown shown(R"(for name in names { button name { names -= name } })");
    shown.pane.focus = shown.at("c");
    REQUIRE(shown.game.press(shown.pane.element(shown.at("a")).id));
    shown.game.finish_act();
    shown.refresh();
    CHECK(shown.pane.size() == 3);
    CHECK(shown.pane.focus == shown.at("c"));
}

TEST_CASE("Arrows go by position, pass greyed controls, and keep inside a group") {
    Shown shown(R"(grid width=400 columns=2 gap=10 group=on { for n in 1..6 { button n needs n != 3 { } } }
button "Quit" width=100 { })");
    CHECK(shown.step("1", {1, 0}) == "2");
    CHECK(shown.step("1", {0, 1}) == "5");
    CHECK(shown.step("6", {0, 1}).empty());
    CHECK(shown.step("Quit", {0, -1}) == "5");
}

}  // namespace ssf::testing
