#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "runtime/fonts/font_shelf.h"
#include "runtime/fonts/system_fonts.h"
#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/text/font.h"

namespace ssf::sdl {

struct FontWish {
    std::string family;  // A family's name, the path of one of the story's fonts, or empty.
    bool bold = false;
    bool italic = false;
    int pixels = 0;
};

// Finds a font that has a character: the one wished for, else one of the story's, else one that was packed beside
// the game, else one of the system's.
class Fonts {
public:
    // The packed fonts are in fonts/ under `beside`, which ends in a slash, and if empty is the program's folder.
    Fonts(const AssetFiles& files, Report report, std::string beside = "");
    Fonts(const Fonts&) = delete;
    ~Fonts();

    // Reads the story's fonts again. The language picks among fonts that draw one character differently.
    void load(const std::string& language);
    // Reports it if a FontWish's family is not there to be used.
    void expect(const std::string& family);
    // Closes every font that find() gave out.
    void close_all();

    // Null if no font has the character. Fonts of emoji come first for an `emoji`, and otherwise last.
    const Font* find(const FontWish& wish, char32_t character, bool emoji = false);
    bool is_from_story(const Font* font) const {
        return font != nullptr && font->face() != nullptr && story_.holds(*font->face());
    }

    // A browser's, for a character that no other font has.
    std::function<std::unique_ptr<Font>(const FontWish&)> last_resort;

private:
    // A system font's face is read when it is first needed.
    struct Candidate {
        std::shared_ptr<const Face> face;
        SystemFont system;
        bool wished = false;
    };
    struct Choice {
        std::vector<Candidate> own;
        std::optional<std::vector<Candidate>> installed;
    };

    void add_story_font(const std::string& path, int tier);
    void add_packed_fonts(const std::string& folder);
    Choice& choice_for(const FontWish& wish);
    std::vector<Candidate>& installed_for(Choice& choice, const FontWish& wish);
    const Font* open(Candidate& candidate, const FontWish& wish, char32_t character);

    const AssetFiles& files_;
    Report report_;
    std::string beside_, language_;
    FontShelf story_, packed_;
    std::optional<SystemFonts> system_;
    std::map<std::pair<std::string, unsigned>, std::shared_ptr<const Face>> system_faces_;  // By path and index.
    std::map<std::tuple<std::string, bool, bool>, Choice> choices_;
    // By face, size and made-up style.
    std::map<std::tuple<const Face*, int, int>, std::unique_ptr<Font>> open_;
    std::map<std::tuple<std::string, bool, bool, int>, std::unique_ptr<Font>> resorts_;
};

}  // namespace ssf::sdl
