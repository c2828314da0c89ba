// How a ready-made player, which has no fontconfig, picks among the installed fonts.

#include "runtime/fonts/font_folders.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <filesystem>

#include "compiler/base/files.h"

namespace ssf {
namespace {

std::string file_name_of(const SystemFont& font) { return std::filesystem::path(font.path).filename().string(); }

TEST_CASE("fonts are found by family, style and character") {
    const ScratchFolder scratch;
    const std::filesystem::path folder = scratch.path() / "шрифты";
    write_if_changed(folder / "torn.ttf", "not a font");
    std::filesystem::create_symlink("nowhere", folder / "gone.ttf");
    for (const std::string name :
         {"Sans-Regular", "Sans-BoldItalic", "Serif-Regular", "NaskhArabic-Regular", "SansArabic-Regular"}) {
        const std::string file = "Noto" + name + ".ttf";
        std::filesystem::create_symlink("/usr/share/fonts/truetype/noto/" + file, folder / file);
    }
    const FontFolders fonts({scratch.path() / "missing", scratch.path()});
    const auto best = [&](const std::string& family, bool bold_italic = false) {
        return fonts.matching(family, bold_italic, bold_italic, "en").at(0);
    };

    CHECK(file_name_of(best("")) == "NotoSans-Regular.ttf");
    CHECK(file_name_of(best("", true)) == "NotoSans-BoldItalic.ttf");
    CHECK(file_name_of(best("serif")) == "NotoSerif-Regular.ttf");
    CHECK(file_name_of(best("noto naskh ARABIC")) == "NotoNaskhArabic-Regular.ttf");
    CHECK(best("Noto Serif").is_wished);
    CHECK_FALSE(best("Garamnod").is_wished);

    const std::vector<SystemFont> all = fonts.matching("serif", false, false, "ar");
    CHECK(all.size() == 5);
    const auto arabic = std::ranges::find_if(all, [](const SystemFont& font) { return font.has(U'ع'); });
    REQUIRE(arabic != all.end());
    CHECK(file_name_of(*arabic) == "NotoSansArabic-Regular.ttf");
}

}  // namespace
}  // namespace ssf
