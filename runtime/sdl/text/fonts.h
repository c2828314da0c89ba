#pragma once

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "runtime/sdl/handles.h"
#include "runtime/sdl/media/asset_files.h"

namespace ssf::sdl {

struct FontWish {
    std::string family;  // A family's name, the path of one of the story's fonts, or empty.
    bool bold = false;
    bool italic = false;
    int pixels = 0;

    bool operator<(const FontWish& other) const {
        return std::tie(pixels, bold, italic, family) < std::tie(other.pixels, other.bold, other.italic, other.family);
    }
};

// Finds a font that has a character: the one wished for, else one of the story's, else one of the system's.
class Fonts {
public:
    Fonts(const AssetFiles& files, Report report);
    Fonts(const Fonts&) = delete;
    ~Fonts();

    // Reads the story's fonts again. The language picks among fonts that draw one character differently.
    void load(const std::string& language);
    // Closes every font that find() gave out.
    void close_all();

    // Null if no font has the character.
    TTF_Font* find(const FontWish& wish, char32_t character);
    // Whether a font that find() gave out is one of the story's.
    bool is_from_story(const TTF_Font* font) const;

private:
    using Font = Handle<TTF_Font, TTF_CloseFont>;
    struct Face {
        std::string path;
        long index = 0;
        std::string family;
        bool bold = false;
        bool italic = false;
        const FcCharSet* characters = nullptr;  // Of a system font.
        std::shared_ptr<std::string> bytes;     // Of a story's font, which has `probe` to tell its characters.
        std::shared_ptr<TTF_Font> probe;
    };
    using Faces = std::vector<Face>;

    void add_story_font(const std::string& path);
    Faces system_faces(const FontWish& wish);
    const Faces& faces_for(FontWish wish);
    TTF_Font* open(const Face& face, const FontWish& wish);

    const AssetFiles& files_;
    Report report_;
    std::string language_;
    Handle<FcConfig, FcConfigDestroy> config_;
    std::vector<Handle<FcFontSet, FcFontSetDestroy>> system_sets_;
    Faces story_faces_;
    std::map<FontWish, Faces> faces_;
    // By path, index, size and made-up style.
    std::map<std::tuple<std::string, long, int, int>, Font> open_;
};

}  // namespace ssf::sdl
