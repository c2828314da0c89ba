#include "compiler/tools/pack/fonts.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <span>

#include "compiler/base/process.h"
#include "compiler/tools/pack/lines.h"
#include "runtime/languages/menu_words.h"
#include "runtime/value/font_names.h"
#include "runtime/value/unicode.h"

namespace ssf::pack {
namespace {

// Each character, with its UTF-8.
using Characters = std::map<char32_t, std::string>;

constexpr const char* kFaceFormat = "--format=%{outline}\t%{color}\t%{file}\t%{charset}\t%{family},%{fullname}\n";
constexpr std::size_t kMostUndrawableShown = 20;

struct Face {
    std::filesystem::path file;
    std::string ranges;  // In hexadecimal, as in `20-7e a0`.
    bool colored = false;
    Names names;  // Folded.
};

std::vector<Face> faces_printed_by(const Invocation& command) {
    std::vector<Face> faces;
    for (const std::string& line : split(run_program(command).output)) {
        const std::vector<std::string> fields = split(line, '\t');
        if (fields.size() != 5 || (fields[0] != "True" && fields[1] != "True")) continue;
        const std::vector<std::string> names = split(folded_name(fields[4]), ',');
        faces.push_back({fields[2], fields[3], fields[1] == "True", {names.begin(), names.end()}});
    }
    return faces;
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

// What a text needs drawn. The player takes emoji from a colour font if it can, and nothing else unless it must.
struct Repertoire {
    Characters plain, emoji;

    void add(std::string_view text) {
        while (!text.empty()) {
            const char* start = text.data();
            const char32_t character = take_character(text);
            const utf8proc_property_t& facts = *utf8proc_get_property(static_cast<utf8proc_int32_t>(character));
            if (facts.category == UTF8PROC_CATEGORY_CC || facts.ignorable != 0) continue;
            const bool is_emoji =
                text.starts_with("\uFE0F") || facts.boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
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
    FontGatherer(const Edition& edition, SystemFonts& fonts)
        : edition_(edition), wanted_(edition.wanted), fonts_(fonts) {}

    void count_own(const Face& face) {
        own_names_.insert(face.names.begin(), face.names.end());
        remove_drawn_by(face, face.colored ? wanted_.emoji : wanted_.plain);
        if (face.colored) own_colored_.push_back(face);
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
    // Best first.
    std::vector<Face> matching(const std::string& family, bool bold = false, bool italic = false) const {
        return faces_printed_by(
            {"fc-match", "--sort", kFaceFormat, fontconfig_pattern(family, bold, italic, edition_.code)});
    }

    void take(const Face& face, const std::string& family) {
        const std::string file = face.file.filename().string();
        fonts_.files.try_emplace(file, face.file);
        const std::string line =
            fmt::format("{}\t{}{}\n", file, edition_.folder, is_generic_family(family) ? folded_name(family) : "");
        if (listed_.insert(line).second) fonts_.list += line;
    }

    // Returns whether the system has the family.
    bool take_styles(const std::string& family) {
        for (const int style : {0, 1, 2, 3}) {
            const std::vector<Face> faces = matching(family, style % 2 == 1, style >= 2);
            const bool any_will_do = family.empty() || is_generic_family(family);
            if (faces.empty() || !(any_will_do || faces[0].names.contains(folded_name(family)))) return style > 0;
            take(faces[0], family);
        }
        return true;
    }

    void take_fallbacks(const std::string& family) {
        Repertoire left = wanted_;
        const std::vector<Face> faces = matching(family);
        const auto cover = [&](bool colored, Characters& characters) {
            for (const Face& face : faces) {
                if (face.colored == colored && remove_drawn_by(face, characters)) take(face, family);
            }
        };
        cover(true, left.emoji);
        left.plain.merge(left.emoji);
        cover(false, left.plain);
        for (const Face& face : own_colored_) remove_drawn_by(face, left.plain);
        cover(true, left.plain);
        undrawable_.merge(left.plain);
    }

    const Edition& edition_;
    Repertoire wanted_;
    SystemFonts& fonts_;
    Names own_names_, listed_;
    std::vector<Face> own_colored_;
    Characters undrawable_;
};

}  // namespace

SystemFonts system_fonts_for(const ir::Story& story, const std::filesystem::path& folder, const Names& assets) {
    std::map<std::string, std::vector<Face>> own;
    for (const std::string& name : assets) {
        if (!is_font_file(name)) continue;
        own[name] = faces_printed_by({"fc-query", kFaceFormat, std::filesystem::absolute(folder / name).string()});
    }
    SystemFonts fonts;
    Characters undrawable;
    for (const Edition& edition : editions_of(story)) {
        FontGatherer gatherer(edition, fonts);
        for (const auto& [name, faces] : own) {
            if (!name.starts_with("fonts/") && !name.starts_with(edition.folder + "fonts/")) continue;
            for (const Face& face : faces) gatherer.count_own(face);
        }
        gatherer.gather(families_of(story, folder, edition));
        undrawable.insert(gatherer.undrawable().begin(), gatherer.undrawable().end());
    }
    while (undrawable.size() > kMostUndrawableShown) undrawable.erase(std::prev(undrawable.end()));
    for (const auto& entry : undrawable) fonts.undrawable += entry.second;
    return fonts;
}

}  // namespace ssf::pack
