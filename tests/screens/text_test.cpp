#include <catch2/catch.hpp>

#include "runtime/value/markup.h"
#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

struct Press {
    explicit Press(const std::string& language = "") { type.set_language(language); }

    const sdl::TextLayout& set(std::string_view markup, float width = sdl::Typesetter::kUnbounded) {
        Text text;
        compile_markup(markup, text.marked);
        plain = text.plain();
        return type.layout(text.spans(), {"", 24}, width);
    }

    float x_of(const sdl::TextLayout& layout, std::string_view word) const {
        return layout.cursor_x(plain.find(word) + word.size());
    }

    sdl::AssetFiles files;
    sdl::Fonts fonts{files, [](const std::string& problem) { FAIL(problem); }};
    sdl::Typesetter type{fonts};
    std::string plain;
};

}  // namespace

TEST_CASE("style does not change the order or the joining of Persian", "[text]") {
    Press press;
    const sdl::TextLayout& layout = press.set("یک [b]دو[/b] سه Rome 12 چهار");
    CHECK(layout.lines[0].right_to_left);
    CHECK(press.x_of(layout, "یک") > press.x_of(layout, "دو"));
    CHECK(press.x_of(layout, "دو") > press.x_of(layout, "سه"));
    CHECK(press.x_of(layout, "سه") > press.x_of(layout, "12"));
    CHECK(press.x_of(layout, "12") > press.x_of(layout, "Rome"));
    CHECK(press.x_of(layout, "Rome") > press.x_of(layout, "چهار"));

    const float joined = press.set("ببببب").width;
    CHECK(press.set("ب ب ب ب ب").width > 1.5F * joined);
    CHECK(press.set("بب[color=#f00]ب[/color]بب").width == Approx(joined).margin(2));
}

TEST_CASE("a sentence in a right-to-left language starts at the right", "[text]") {
    Press press("he");
    const sdl::TextLine& line = press.set("Anna אמרה שלום", 600).lines[0];
    CHECK(line.x + line.width == Approx(600));
    CHECK(press.set("Only English.", 600).lines[0].x == 0);
}

TEST_CASE("Japanese punctuation and small kana never start a line", "[text]") {
    Press press("ja");
    for (int width = 100; width < 300; width += 12) {
        const sdl::TextLayout& layout =
            press.set("「ちょっと待って、コーヒーを。」と、彼女は言った。（本当に？）", static_cast<float>(width));
        REQUIRE(layout.lines.size() > 1);
        for (const sdl::TextLine& line : layout.lines) {
            const std::string_view text = std::string_view(press.plain).substr(line.begin, line.end - line.begin);
            for (const char* banned : {"、", "。", "」", "）", "？", "ょ", "っ", "ー"})
                CHECK_FALSE(text.starts_with(banned));
            for (const char* banned : {"「", "（"}) CHECK_FALSE(text.ends_with(banned));
            CHECK(line.width <= static_cast<float>(width));
        }
    }
}

TEST_CASE("ruby stands over its text, which stays on one line", "[text]") {
    Press press("ja");
    const sdl::TextLayout& layout = press.set("あいう[ruby=とうだい]灯台[/ruby]", 105);
    REQUIRE(layout.lines.size() == 2);
    const std::vector<sdl::TextRun>& runs = layout.lines[1].runs;
    REQUIRE(runs.size() == 2);
    CHECK(runs[1].shaped.text == "とうだい");
    CHECK(runs[1].rise >= 24);
    CHECK(runs[1].x + runs[1].width / 2 == Approx(runs[0].x + runs[0].width / 2).margin(1));
}

TEST_CASE("each script finds a font, and what has none is listed", "[text]") {
    Press press;
    CHECK(press.set("Latin Кириллица Ελληνικά עברית عربي 日本語 한글 ไทย ☂ a\u200Db").missing.empty());
    CHECK(press.set("a\U0010FFFDb").missing == U"\U0010FFFD");
}

TEST_CASE("lines hold all the text, whatever it is", "[text]") {
    Press press;
    for (const std::string& text :
         {std::string(), std::string("\n\n"), std::string(3000, 'w'), std::string(300, ' ') + "x",
          std::string("🇯🇵🇯🇵e\u0301\u0301\t\u202Eab"), std::string("[size=900]big[/size] one")}) {
        const sdl::TextLayout& layout = press.set(text, 200);
        CHECK(layout.length() == press.plain.size());
        std::size_t place = 0;
        for (const sdl::TextLine& line : layout.lines) {
            CHECK(line.begin == place);
            CHECK(line.width <= 200);
            place = line.end + (press.plain[line.end] == '\n' ? 1 : 0);
        }
    }
}

TEST_CASE("ssfc layout lists overflows and missing glyphs in each language", "[text]") {
    const Desk desk;
    desk.compile("scene a {\n\"Short.\"\n}");
    const auto layout = [&](const Invocation& flags = {}) {
        Invocation command = {SSF_SSFC, "layout", desk.folder()};
        command.insert(command.end(), flags.begin(), flags.end());
        return run_program(command);
    };
    CHECK(layout().output == "1 text in 1 language: 0 problems\n");
    CHECK(layout().status == 0);
    CHECK_THAT(layout({"--own-fonts"}).output, Catch::Contains("no font of the story's has U+002E, U+0053"));

    std::string long_line = "\U0010FFFD";
    for (int i = 0; i < 40; ++i) long_line += " Silbenrätsel";
    desk.write("lang/de.po",
               "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n\nmsgctxt \"a: narration\"\nmsgid "
               "\"Short.\"\nmsgstr \"" +
                   long_line + "\"\n");
    const Finished found = layout();
    CHECK(found.status == 1);
    CHECK_THAT(found.output, Catch::Contains("story.ssf:2:1: warning: in `de`, this takes ") &&
                                 Catch::Contains("room for 3 [overflow]") &&
                                 Catch::Contains("in `de`, no font has U+10FFFD [missing-glyph]") &&
                                 Catch::EndsWith("1 text in 2 languages: 2 problems\n"));
    CHECK(layout({"--language", "fr"}).status == 2);
}

TEST_CASE("ssfc layout runs a screen's loops and tests", "[text]") {
    const Desk desk;
    desk.compile(R"(var rows = 3
screen tight { column width=200 height=30 { for n in 1..rows { if n > 0 { label "Row" height=30 } } } }
scene a { show_screen tight; pause })");
    const Finished found = run_program({SSF_SSFC, "layout", desk.folder()});
    CHECK(found.status == 1);
    CHECK_THAT(found.output, Catch::Contains("of `tight` has too little room"));
}

}  // namespace ssf::testing
