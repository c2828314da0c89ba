#include "compiler/tools/pack/fonts.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <span>

#include "runtime/fonts/face.h"
#include "runtime/fonts/system_fonts.h"
#include "runtime/languages/menu_words.h"
#include "runtime/value/font_names.h"
#include "runtime/value/unicode.h"

namespace ssf::pack {
namespace {

// Each character, with its UTF-8.
using Characters = std::map<char32_t, std::string>;

constexpr std::size_t kMostUndrawableShown = 20;

// Returns whether the font has any of them.
template <class Has>
bool remove_drawn(Characters& characters, const Has& has) {
    return std::erase_if(characters, [&](const auto& entry) { return has(entry.first); }) > 0;
}

bool remove_drawn_by(const Face& face, Characters& characters) {
    return remove_drawn(characters, [&](char32_t character) { return face.has(character); });
}

// What a text needs drawn. The player takes emoji from a colour font if it can, and nothing else unless it must.
struct Repertoire {
    Characters plain, emoji;
    std::vector<bool> seen = std::vector<bool>(0x110000);

    void add(std::string_view text) {
        while (!text.empty()) {
            const char* start = text.data();
            char32_t character = static_cast<unsigned char>(*start);
            if (character < 0x80) {
                text.remove_prefix(1);
            } else {
                character = take_character(text);
            }
            const bool asks_for_emoji = text.starts_with("\uFE0F");
            if (seen[character] && !asks_for_emoji) continue;
            if (!asks_for_emoji) seen[character] = true;
            const utf8proc_property_t& facts = *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
            if (facts.category == UTF8PROC_CATEGORY_CC || facts.ignorable != 0) continue;
            const bool is_emoji =
                asks_for_emoji || facts.boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
                (facts.boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC && facts.charwidth == 2);
            (is_emoji ? emoji : plain).try_emplace(character, start, text.data());
        }
    }
};

// The story as it is read in one language.
struct Edition {
    std::string code;
    std::string folder;  // `lang/CODE/`, or empty in the story's own language.
    std::string font;    // The one that the translation names.
    Repertoire wanted;
};

std::vector<Edition> editions_of(const ir::Story& story) {
    std::string untranslated = story.text;
    for (const abi::Translation& row : story.translations) {
        const std::string_view words = story.str(row.translated);
        const auto place = static_cast<std::size_t>(words.data() - story.text.data());
        if (row.translated != row.source) untranslated.replace(place, words.size(), words.size(), ' ');
    }
    Repertoire common;
    common.add(untranslated);
    for (const std::string_view word : kMenuWords) common.add(word);
    std::vector<Edition> editions = {{std::string(story.setting("language")), "", "", common}};
    for (const abi::Language& language : story.languages) {
        const std::string code(story.str(language.code));
        editions.push_back({code, "lang/" + code + "/", std::string(story.str(language.font)), common});
        for (const abi::Translation& row :
             std::span(story.translations)
                 .subspan(language.first_translation, language.translation_count + language.label_count)) {
            editions.back().wanted.add(story.str(row.translated));
        }
    }
    for (Edition& edition : editions) {
        const MenuTranslation* menus = built_in_menus(edition.code);
        if (menus == nullptr) continue;
        for (const std::string_view word : *menus) edition.wanted.add(word);
    }
    return editions;
}

// The fonts of the text, the menus and the headings, settled as the player settles them.
Names families_of(const ir::Story& story, const std::filesystem::path& folder, const Edition& edition) {
    std::string text(story.setting("font_name")), menus, heading;
    const auto apply = [&](const std::filesystem::path& theme) {
        apply_theme_string(theme, "fonts.text", text);
        apply_theme_string(theme, "fonts.interface", menus);
        apply_theme_string(theme, "fonts.heading", heading);
    };
    apply(folder / "theme.json");
    if (!edition.font.empty()) {
        text = edition.font;
        menus = heading = "";
    }
    if (!edition.folder.empty()) apply(folder / edition.folder / "theme.json");
    return {text, menus.empty() ? text : menus, heading.empty() ? text : heading};
}

// Gathers what one edition needs of this system.
class FontGatherer {
public:
    FontGatherer(const SystemFonts& system, const Edition& edition, PackedFonts& fonts)
        : system_(system), edition_(edition), wanted_(edition.wanted), fonts_(fonts) {}

    void count_own(const Face& face) {
        own_names_.insert(face.names.begin(), face.names.end());
        remove_drawn_by(face, face.emoji ? wanted_.emoji : wanted_.plain);
        if (face.emoji) own_emoji_.push_back(&face);
    }

    void gather(const Names& families) {
        // Even a story with fonts of its own may be asked to show what a player types.
        take_styles("");
        for (const std::string& family : families) {
            const bool is_own = family.find('/') != std::string::npos || own_names_.contains(folded_name(family));
            const bool installed = !family.empty() && !is_own && take_styles(family);
            if (!family.empty() && !is_own && !installed) fonts_.unknown_families.insert(family);
            take_fallbacks(installed ? family : "");
        }
    }

    const Characters& undrawable() const { return undrawable_; }

private:
    void take(const SystemFont& font, const std::string& family) {
        const std::filesystem::path path = font.path;
        const std::string file = path.filename().string();
        fonts_.files.try_emplace(file, path);
        fonts_.members[file].insert(font.index & 0xFFFFU);
        const std::string line =
            fmt::format("{}\t{}{}\n", file, edition_.folder, is_generic_family(family) ? folded_name(family) : "");
        if (listed_.insert(line).second) fonts_.list += line;
    }

    // Returns whether the system has the family.
    bool take_styles(const std::string& family) {
        for (const int style : {0, 1, 2, 3}) {
            const auto fonts = system_.matching(family, style % 2 == 1, style >= 2, edition_.code);
            if (fonts.empty() || !(family.empty() || fonts[0].is_wished)) return style > 0;
            take(fonts[0], family);
        }
        return true;
    }

    void take_fallbacks(const std::string& family) {
        Repertoire left = wanted_;
        const auto fonts = system_.matching(family, false, false, edition_.code);
        const auto cover = [&](bool emoji, Characters& characters) {
            for (const SystemFont& font : fonts) {
                if (font.emoji == emoji && remove_drawn(characters, font.has)) take(font, family);
            }
        };
        cover(true, left.emoji);
        left.plain.merge(left.emoji);
        cover(false, left.plain);
        for (const Face* face : own_emoji_) remove_drawn_by(*face, left.plain);
        cover(true, left.plain);
        undrawable_.merge(left.plain);
    }

    const SystemFonts& system_;
    const Edition& edition_;
    Repertoire wanted_;
    PackedFonts& fonts_;
    Names own_names_, listed_;
    std::vector<const Face*> own_emoji_;
    Characters undrawable_;
};

}  // namespace

PackedFonts fonts_to_pack(const ir::Story& story, const std::filesystem::path& folder, const Names& assets,
                          const std::filesystem::path& toolchain_fonts) {
    std::map<std::string, std::vector<std::shared_ptr<const Face>>> own;
    for (const std::string& name : assets) {
        if (is_font_file(name)) own[name] = faces_in(font_file_at((folder / name).string()));
    }
    const SystemFonts system(toolchain_fonts.string());
    PackedFonts fonts;
    Characters undrawable;
    for (const Edition& edition : editions_of(story)) {
        for (const Characters* wanted : {&edition.wanted.plain, &edition.wanted.emoji}) {
            for (const auto& entry : *wanted) fonts.characters.insert(entry.first);
        }
        FontGatherer gatherer(system, edition, fonts);
        for (const auto& [name, faces] : own) {
            if (!name.starts_with("fonts/") && !name.starts_with(edition.folder + "fonts/")) continue;
            for (const auto& face : faces) gatherer.count_own(*face);
        }
        gatherer.gather(families_of(story, folder, edition));
        undrawable.insert(gatherer.undrawable().begin(), gatherer.undrawable().end());
    }
    while (undrawable.size() > kMostUndrawableShown) undrawable.erase(std::prev(undrawable.end()));
    for (const auto& entry : undrawable) fonts.undrawable += entry.second;
    return fonts;
}

}  // namespace ssf::pack
