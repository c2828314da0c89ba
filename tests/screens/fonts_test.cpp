// These use Debian's fonts-lato, fonts-inter-variable, fonts-noto-cjk and fonts-noto-color-emoji.

#include <catch2/catch.hpp>

#include "compiler/base/file_kind.h"
#include "runtime/sdl/media/pixels.h"
#include "runtime/value/markup.h"
#include "tests/screens/desk.h"

namespace ssf::testing {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLato = "/usr/share/fonts/truetype/lato/";
constexpr const char* kInter = "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf";
constexpr const char* kCjk = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
constexpr const char* kEmoji = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";

// Links a font, or each in a folder, into a story.
void bring(const fs::path& fonts, const fs::path& story) {
    fs::create_directories(story / "fonts");
    if (!fs::is_directory(fonts)) return fs::create_symlink(fonts, story / "fonts" / fonts.filename());
    for (const auto& entry : fs::directory_iterator(fonts)) bring(entry.path(), story);
}

struct Foundry {
    explicit Foundry(std::initializer_list<std::string> brought, const std::string& language = "") {
        for (const std::string& font : brought) bring(font, scratch.path());
        files.mount(scratch.path().string());
        type.set_language(language);
    }

    const sdl::TextLayout& set(std::string_view markup, const std::string& family = "",
                               float width = sdl::Typesetter::kUnbounded) {
        Text text;
        compile_markup(markup, text.marked);
        return type.layout(text.spans(), {family, 40}, width);
    }
    const sdl::Shaped& first_run(std::string_view markup, const std::string& family = "") {
        return set(markup, family).lines.at(0).runs.at(0).shaped;
    }

    ScratchFolder scratch;
    sdl::AssetFiles files;
    std::vector<std::string> problems;
    sdl::Fonts fonts{files, [this](const std::string& problem) { problems.push_back(problem); }};
    sdl::Typesetter type{fonts};
};

// What is drawn, measured from the start of the baseline.
struct Ink {
    explicit Ink(const sdl::Surface& pixels, SDL_Point origin = {}) {
        for (int y = 0; y < pixels->h; ++y) {
            for (const Uint32 pixel : sdl::row_of(*pixels, y)) {
                amount += pixel >> 24U;
                if (pixel >> 24U < 128) continue;
                top = std::min(top, y - origin.y);
                bottom = y + 1 - origin.y;
            }
        }
    }
    explicit Ink(const sdl::Font::Drawing& drawing) : Ink(drawing.pixels, drawing.origin) {}
    explicit Ink(const sdl::Shaped& shaped) : Ink(shaped.font->draw(shaped, sdl::kWhite)) {}

    long amount = 0;
    int top = 1000, bottom = 0;
};

// The same text from one known file, by SDL_ttf alone.
long ink_from(const std::string& file, long index, const std::string& text) {
    const Handle<TTF_Font, TTF_CloseFont> font(TTF_OpenFontIndex(file.c_str(), 40, index));
    TTF_SetFontHinting(font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
    return Ink(sdl::Surface(TTF_RenderUTF8_Blended(font.get(), (" " + text + " ").c_str(), {255, 255, 255, 255})))
        .amount;
}

// Where fontconfig says that a face is in a file.
long index_of(const std::string& file, const std::string& family, const std::string& style) {
    const std::string faces =
        "\n" + run_program({"fc-query", "--format=%{family[0]}/%{style[0]}=%{index}\n", file}).output;
    const std::string key = "\n" + family + "/" + style + "=";
    REQUIRE_THAT(faces, Catch::Contains(key));
    return std::stol(faces.substr(faces.find(key) + key.size()));
}

// The box around the pixels of that colour.
SDL_Rect extent_of(const Screenshot& shot, sdl::Color color) {
    std::vector<SDL_Point> points;
    for (int i = 0; i < shot.width * shot.height; ++i) {
        if (is_near(shot.pixels[static_cast<std::size_t>(i)], color))
            points.push_back({i % shot.width, i / shot.width});
    }
    SDL_Rect box{};
    SDL_EnclosePoints(points.data(), static_cast<int>(points.size()), nullptr, &box);
    return box;
}

}  // namespace

TEST_CASE("of a whole family, the face is chosen by its weight and slant", "[fonts]") {
    Foundry foundry({kLato});
    const auto draws = [&](const std::string& family, const std::string& markup, const std::string& style) {
        INFO(family << " " << markup);
        CHECK(Ink(foundry.first_run(markup, family)).amount ==
              ink_from(kLato + ("Lato-" + style + ".ttf"), 0, "Harbour"));
    };
    for (const char* family : {"", "Lato", "lato", "fonts/Lato-Regular.ttf"}) {
        draws(family, "Harbour", "Regular");
        draws(family, "[b]Harbour", "Bold");
        draws(family, "[i]Harbour", "Italic");
        draws(family, "[b][i]Harbour", "BoldItalic");
    }
    for (const char* family : {"Lato Light", "fonts/Lato-Light.ttf"}) {
        draws(family, "Harbour", "Light");
        draws(family, "[i]Harbour", "LightItalic");
        draws(family, "[b]Harbour", "Bold");
    }
    draws("Lato Black", "[b]Harbour", "Black");
    draws("fonts/Lato-Italic.ttf", "[b]Harbour", "BoldItalic");
    CHECK(foundry.problems.empty());
}

TEST_CASE("a family that lacks a style gives its nearest, and never another family's", "[fonts]") {
    Foundry foundry({kLato + std::string("Lato-Light.ttf"), kLato + std::string("Lato-Medium.ttf"), kInter});
    CHECK(foundry.first_run("x", "Lato").font->face()->weight == 500);
    CHECK(foundry.first_run("[b]x", "Lato").font->face()->family == "lato");
    CHECK(Ink(foundry.first_run("[b]x", "Lato")).amount > Ink(foundry.first_run("x", "Lato")).amount * 5 / 4);
}

TEST_CASE("a variable font gives its own bold and italic", "[fonts]") {
    Foundry foundry({kInter});
    for (const auto& [markup, style] : std::map<std::string, std::string>{
             {"", "Regular"}, {"[b]", "Bold"}, {"[i]", "Italic"}, {"[b][i]", "Bold Italic"}}) {
        INFO(style);
        const long wanted = ink_from(kInter, index_of(kInter, "Inter", style), "Harbour");
        CHECK(Ink(foundry.first_run(markup + "Harbour")).amount == wanted);
        CHECK(Ink(foundry.first_run(markup + "Harbour", "fonts/Inter.var.ttf")).amount == wanted);
    }
    CHECK(foundry.first_run("x", "Inter Light").font->face()->weight == 300);
}

TEST_CASE("a collection gives the face for the language", "[fonts]") {
    const auto [language, region] = GENERATE(table<std::string, std::string>({{"ja", "JP"},
                                                                              {"ko", "KR"},
                                                                              {"zh", "SC"},
                                                                              {"zh_Hans", "SC"},
                                                                              {"zh_CN", "SC"},
                                                                              {"zh-Hant", "TC"},
                                                                              {"zh_TW", "TC"},
                                                                              {"zh_Hant_HK", "HK"}}));
    INFO(language);
    const long index = index_of(kCjk, "Noto Sans CJK " + region, "Regular");
    {
        Foundry foundry({kCjk}, language);
        CHECK(foundry.first_run("直骨").font->face()->index == index);
        CHECK(foundry.first_run("直骨", "fonts/NotoSansCJK-Regular.ttc").font->face()->index == index);
        CHECK(foundry.first_run("直骨", "Noto Sans CJK KR").font->face()->family == "notosanscjkkr");
        CHECK(foundry.fonts.is_from_story(foundry.first_run("直骨").font));
    }
    CHECK(Foundry({}, language).first_run("直骨").font->face()->index == index);
}

TEST_CASE("an emoji is as large as the text, and its font takes nothing else", "[fonts]") {
    const bool brought = GENERATE(true, false);
    const auto foundry = brought ? std::make_unique<Foundry>(std::initializer_list<std::string>{kEmoji})
                                 : std::make_unique<Foundry>(std::initializer_list<std::string>{});
    for (const std::string emoji : {"😀", "👍🏽", "👩‍👩‍👧", "🇧🇷", "❤️", "1️⃣", "[b][i]😀"}) {
        INFO(emoji);
        const sdl::Shaped& shaped = foundry->first_run(emoji);
        CHECK(shaped.font->face()->colored);
        CHECK(shaped.pixel_width() == Approx(50).margin(2));
        CHECK((Ink(shaped).top >= -40 && Ink(shaped).top < -25 && Ink(shaped).bottom <= 12));
    }
    for (const char* text : {"1", " ", "#", "©", "☂\uFE0E"})
        CHECK_FALSE(foundry->first_run(text).font->face()->colored);
}

TEST_CASE("an emoji keeps its colours in coloured text", "[fonts]") {
    Desk desk;
    bring(kEmoji, desk.folder());
    desk.play(R"(scene a { "[color=#00f]🟥[/color]" })");
    const SDL_Rect square = extent_of(desk.look(), {244, 67, 54});
    CHECK(square.h == Approx(18).margin(3));
    CHECK(square.w == Approx(18).margin(3));
}

TEST_CASE("tall accents and deep marks leave the baseline where it is", "[fonts]") {
    Foundry foundry({kLato + std::string("Lato-Regular.ttf")});
    for (const char* text : {"HE", "HÅÉ", "HẨẪ", "[b]HẨẪ", "HE\u0302\u0303\u0304\u0301"}) {
        INFO(text);
        CHECK(Ink(foundry.first_run(text)).bottom == 0);
    }
    CHECK(Ink(foundry.first_run("Ẩ\u0323\u0323\u0323")).top == Ink(foundry.first_run("Ẩ\u0323")).top);
    CHECK(Ink(foundry.first_run("HẨ")).top < -40);
}

TEST_CASE("readings stay apart, and inside the line", "[fonts]") {
    Foundry foundry({}, "ja");
    for (const std::string pair :
         {"[ruby=うけたまわ]承[/ruby][ruby=こころざし]志[/ruby]",
          "[ruby=うけたまわ]承[/ruby]る[ruby=うけたまわ]承[/ruby]", "[ruby=zhuāng]装[/ruby][ruby=shuāng]双[/ruby]",
          "[ruby=こころざし]志[/ruby][ruby=こころざし]志[/ruby]",
          "[ruby=longer one]אב[/ruby] [ruby=longer two]גד[/ruby]"}) {
        const sdl::TextLayout& layout = foundry.set(std::string(pair).append(pair).append(pair), "", 420);
        int readings = 0;
        for (const sdl::TextLine& line : layout.lines) {
            std::map<float, float> spans;
            for (const sdl::TextRun& run : line.runs) {
                if (run.rise > 0) readings += spans.emplace(run.x, run.x + run.width).second ? 1 : 0;
            }
            float reached = 0;
            for (const auto& [left, right] : spans) CHECK(left >= std::exchange(reached, right) - 0.01F);
            CHECK(reached <= 420.01F);
        }
        CHECK(readings == 6);
    }
    // Markup inside a ruby does not repeat its reading.
    const std::vector<sdl::TextRun>& runs = foundry.set("[ruby=とうだい]灯[b]台[/b][/ruby]").lines[0].runs;
    REQUIRE(runs.size() == 3);
    CHECK(runs[2].x == Approx(0).margin(1));
}

TEST_CASE("a soft hyphen shows where a line breaks at it, and nowhere else", "[fonts]") {
    Foundry foundry({kLato + std::string("Lato-Regular.ttf")});
    const std::string word = "Donau\u00ADdampf\u00ADschiff[b]\u00AD[/b]fahrt";
    CHECK(foundry.set(word).width == Approx(foundry.set("Donaudampfschifffahrt").width).margin(2));
    for (int width = 140; width < 380; width += 3) {
        const sdl::TextLayout& layout = foundry.set(word, "", static_cast<float>(width));
        REQUIRE(layout.lines.size() > 1);
        for (const sdl::TextLine& line : layout.lines) {
            CHECK(line.runs.back().shaped.text.ends_with('-') == (&line != &layout.lines.back()));
            CHECK(line.width <= static_cast<float>(width));
        }
    }
}

TEST_CASE("a very long name is shown whole, on its plate and in the history", "[fonts]") {
    Desk desk;
    std::string name;
    for (int i = 0; i < 8; ++i) name += "Her Serene Highness ";
    desk.play("character duchess \"" + name + "🟥\"\nscene a { duchess \"Quite.\" }");
    CHECK(extent_of(desk.look(), {244, 67, 54}).w > 10);
    desk.click("History");
    CHECK(extent_of(desk.look(), {244, 67, 54}).w > 6);
}

TEST_CASE("a font that cannot be used is named, in the window and by ssfc layout", "[fonts]") {
    Desk desk;
    bring(kInter, desk.folder());
    desk.write("fonts/web.woff2", "wOF2");
    desk.write("theme.json",
               R"({"fonts": {"text": "Garamnod", "interface": "fonts/web.woff2", "heading": "Lato Light"}})");
    desk.play(R"(scene a { "One." })");
    const std::set<std::string> problems = {
        "the font `Garamnod` cannot be used: no font in fonts/ has that name, and none is installed",
        "the font `fonts/web.woff2` cannot be used: it is not a .ttf, .otf or .ttc font in fonts/"};
    CHECK(desk.shell().reported() == problems);
    const Finished layout = run_program({SSF_SSFC, "layout", desk.folder()});
    CHECK(layout.status == 1);
    for (const std::string& problem : problems) CHECK_THAT(layout.output, Catch::Contains(problem + " [bad-theme]"));
}

TEST_CASE("check passes just the fonts that the player can load", "[fonts]") {
    const ScratchFolder scratch;
    const std::string lato = read_file(kLato + std::string("Lato-Regular.ttf"));
    const fs::path cut = scratch.path() / "cut.ttf";
    for (std::size_t length = 100; length < lato.size(); length *= 2) {
        INFO(length);
        write_if_changed(cut, lato.substr(0, length));
        CHECK((kind_of_file(cut).medium == Medium::font) == Foundry({cut.string()}).problems.empty());
    }
    CHECK(Foundry({kLato, kInter, kCjk, kEmoji}).problems.empty());
    for (const std::string& file : Invocation{kLato + std::string("Lato-Thin.ttf"), kInter, kCjk, kEmoji}) {
        CHECK(kind_of_file(file).medium == Medium::font);
    }
}

TEST_CASE("fonts packed beside a game are chosen as they were where it was packed", "[fonts]") {
    const ScratchFolder beside;
    for (const std::string& font :
         Invocation{kInter, kCjk, kLato + std::string("Lato-Regular.ttf"), kLato + std::string("Lato-Bold.ttf")}) {
        bring(font, beside.path());
    }
    write_if_changed(
        beside.path() / "fonts" / kPackedFontList,
        "Inter.var.ttf\t\nLato-Regular.ttf\tserif\nLato-Bold.ttf\tserif\nNotoSansCJK-Regular.ttc\tlang/zh/\n");
    const sdl::AssetFiles files;
    sdl::Fonts fonts(
        files, [](const std::string& problem) { FAIL(problem); }, beside.path().string() + "/");
    fonts.load("zh");
    fonts.expect("serif");
    CHECK(fonts.find({"", false, false, 20}, U'a')->face()->family == "inter");
    CHECK(fonts.find({"serif", false, false, 20}, U'a')->face()->names.contains("latoregular"));
    CHECK(fonts.find({"serif", true, false, 20}, U'a')->face()->names.contains("latobold"));
    CHECK(fonts.find({"serif", false, false, 20}, U'直')->face()->family == "notosanscjksc");
}

TEST_CASE("ssfc layout lists a name or a reading that has no room", "[fonts]") {
    const Desk desk;
    std::string words;
    for (int i = 0; i < 20; ++i) words += "Her Serene Highness ";
    desk.compile("character duchess \"" + words + "\"\nscene a {\nduchess \"[ruby=" + words + "]I[/ruby]\"\n}");
    CHECK_THAT(run_program({SSF_SSFC, "layout", desk.folder()}).output,
               Catch::Contains("room for 2 [overflow]") && Catch::Contains("its plate will grow") &&
                   Catch::Contains("story.ssf:3:9: warning: part of this is wider than a line"));
}

}  // namespace ssf::testing
