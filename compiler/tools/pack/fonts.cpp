#include "compiler/tools/pack/fonts.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

#include "compiler/base/process.h"
#include "compiler/tools/pack/lines.h"
#include "runtime/languages/menu_words.h"
#include "runtime/value/unicode.h"

namespace ssf::pack {
namespace {

// Each character, with its UTF-8.
using Characters = std::map<char32_t, std::string_view>;

// The families that the player asks for after the story's own wish.
constexpr std::string_view kPlayerFamilies = R"(Noto Sans,Noto Sans Arabic,Noto Sans Hebrew,sans\-serif)";
constexpr const char* kFaceFormat = "--format=%{outline}\t%{file}\t%{charset}\n";
constexpr std::size_t kMostUndrawableShown = 20;

struct Face {
    std::filesystem::path file;
    std::string ranges;  // In hexadecimal, as in `20-7e a0`.
};

std::vector<Face> faces_printed_by(const Invocation& command) {
    std::vector<Face> faces;
    for (const std::string& line : split(run_program(command).output)) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.size() == 3 && fields[0] == "True") faces.push_back({fields[1], fields[2]});
    }
    return faces;
}

// Best first.
std::vector<Face> faces_matching(const std::string& family, const std::string& traits) {
    std::string wish;
    for (const char byte : family)
        wish.append(byte == '-' || byte == ':' || byte == ',' || byte == '\\' ? "\\" : "") += byte;
    const std::string families = fmt::format("{}{}{}", wish, wish.empty() ? "" : ",", kPlayerFamilies);
    return faces_printed_by({"fc-match", "--sort", kFaceFormat, families + traits});
}

// Returns whether the face has any of them.
bool remove_drawn_by(const Face& face, Characters& characters) {
    const std::size_t before = characters.size();
    for (const std::string& range : split(face.ranges, ' ')) {
        const auto low = static_cast<char32_t>(std::stoul(range, nullptr, 16));
        const auto high = static_cast<char32_t>(std::stoul(range.substr(range.find('-') + 1), nullptr, 16));
        characters.erase(characters.lower_bound(low), characters.upper_bound(high));
    }
    return characters.size() < before;
}

void add_characters(std::string_view text, Characters& characters) {
    while (!text.empty()) {
        const char* start = text.data();
        const char32_t character = take_character(text);
        characters.try_emplace(character, start, text.data());
    }
}

Characters characters_of(const ir::Story& story, const std::vector<std::string>& languages) {
    Characters characters;
    add_characters(story.text, characters);
    for (const std::string_view word : kMenuWords) add_characters(word, characters);
    for (const std::string& code : languages) {
        const MenuTranslation* menus = built_in_menus(code);
        if (menus == nullptr) continue;
        for (const std::string_view word : *menus) add_characters(word, characters);
    }
    std::erase_if(characters, [](const auto& entry) {
        const utf8proc_property_t* property = utf8proc_get_property(static_cast<utf8proc_int32_t>(entry.first));
        return property->category == UTF8PROC_CATEGORY_CC || property->ignorable != 0;
    });
    return characters;
}

// The families that the manifest, the translations and the themes name.
Names families_of(const ir::Story& story, const std::filesystem::path& folder, const Names& assets) {
    Names families = theme_fonts(folder, assets);
    families.emplace(story.setting("font_name"));
    for (const abi::Language& language : story.languages) families.emplace(story.str(language.font));
    std::erase_if(families, [](const std::string& family) { return family.find('/') != std::string::npos; });
    return families;
}

}  // namespace

SystemFonts system_fonts_for(const ir::Story& story, const std::filesystem::path& folder, const Names& assets) {
    std::vector<std::string> languages = {std::string(story.setting("language"))};
    for (const abi::Language& language : story.languages) languages.emplace_back(story.str(language.code));
    Characters wanted = characters_of(story, languages);
    for (const std::string& name : assets) {
        if (!name.starts_with("fonts/") && !(name.starts_with("lang/") && name.find("/fonts/") != name.npos)) continue;
        const std::string file = std::filesystem::absolute(folder / name).string();
        for (const Face& face : faces_printed_by({"fc-query", kFaceFormat, file})) remove_drawn_by(face, wanted);
    }

    SystemFonts fonts;
    const auto take = [&](const Face& face) { fonts.files.try_emplace(face.file.filename().string(), face.file); };
    Names families = families_of(story, folder, assets);
    // Even a story with fonts of its own may be asked to show what a player types.
    families.insert("");
    for (const std::string& family : families) {
        for (const char* style : {"", ":bold", ":italic", ":bold:italic"}) {
            if (const std::vector<Face> faces = faces_matching(family, style); !faces.empty()) take(faces[0]);
        }
    }
    for (const Face& face : faces_matching("", "")) {
        if (remove_drawn_by(face, wanted)) take(face);
    }
    while (wanted.size() > kMostUndrawableShown) wanted.erase(std::prev(wanted.end()));
    for (const auto& entry : wanted) fonts.undrawable += entry.second;
    return fonts;
}

}  // namespace ssf::pack
