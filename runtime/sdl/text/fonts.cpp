#include "runtime/sdl/text/fonts.h"

#include <algorithm>
#include <array>

namespace ssf::sdl {
namespace {

// Asked for after the story's wish, because they match each other; the system's own choice follows.
constexpr std::array kUsualFamilies = {"Noto Sans", "Noto Sans Arabic", "Noto Sans Hebrew", "sans-serif"};

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

std::string fc_string(const FcPattern* pattern, const char* property) {
    FcChar8* value = nullptr;
    return FcPatternGetString(pattern, property, 0, &value) == FcResultMatch ? reinterpret_cast<char*>(value) : "";
}

int fc_number(const FcPattern* pattern, const char* property) {
    int value = 0;
    FcPatternGetInteger(pattern, property, 0, &value);
    return value;
}

std::string ascii_lower(const char* text) {
    std::string lower = text != nullptr ? text : "";
    return SDL_strlwr(lower.data());
}

bool is_font_file(const std::string& path) {
    const std::string lower = ascii_lower(path.c_str());
    return lower.ends_with(".ttf") || lower.ends_with(".otf") || lower.ends_with(".ttc");
}

bool is_generic(const std::string& name) {
    const std::string family = ascii_lower(name.c_str());
    return family == "serif" || family == "sans-serif" || family == "monospace";
}

// fontconfig knows Chinese only by region.
std::string fontconfig_language(const std::string& code) {
    std::string language = ascii_lower(code.c_str());
    std::replace(language.begin(), language.end(), '_', '-');
    if (language == "zh" || language.starts_with("zh-hans")) return "zh-cn";
    return language.starts_with("zh-hant") ? "zh-tw" : language;
}

TTF_Font* open_bytes(const std::string& bytes, int pixels) {
    return TTF_OpenFontRW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1, pixels);
}

}  // namespace

Fonts::Fonts(const AssetFiles& files, Report report)
    : files_(files), report_(std::move(report)), config_(FcInitLoadConfigAndFonts()) {
    TTF_Init();
    // `ssfc pack` puts the system fonts that the game needs here, and they are chosen as if they were installed.
    if (const Handle<char, SDL_free> folder(SDL_GetBasePath()); folder) {
        FcConfigAppFontAddDir(config_.get(), fc_text((folder.get() + std::string("fonts")).c_str()));
    }
}

Fonts::~Fonts() {
    close_all();
    faces_.clear();
    story_faces_.clear();
    TTF_Quit();
}

void Fonts::close_all() { open_.clear(); }

void Fonts::load(const std::string& language) {
    close_all();
    faces_.clear();
    story_faces_.clear();
    system_sets_.clear();
    language_ = fontconfig_language(language);
    if (!files_.language_folder().empty()) {
        for (const std::string& path : files_.list(files_.language_folder() + "fonts")) add_story_font(path);
    }
    for (const std::string& path : files_.list("fonts")) {
        if (files_.localized(path) == path) add_story_font(path);
    }
}

void Fonts::add_story_font(const std::string& path) {
    if (!is_font_file(path)) return;
    Face face;
    face.path = path;
    face.bytes = std::make_shared<std::string>(files_.read(path).value_or(""));
    TTF_Font* probe = open_bytes(*face.bytes, 12);
    if (probe == nullptr) return report_(path + " is damaged, or not a TrueType or OpenType font");
    face.probe.reset(probe, TTF_CloseFont);
    face.family = ascii_lower(TTF_FontFaceFamilyName(probe));
    const std::string style = ascii_lower(TTF_FontFaceStyleName(probe));
    face.bold = style.find("bold") != std::string::npos;
    face.italic = style.find("italic") != std::string::npos || style.find("oblique") != std::string::npos;
    story_faces_.push_back(std::move(face));
}

Fonts::Faces Fonts::system_faces(const FontWish& wish) {
    const Handle<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
    if (!wish.family.empty()) FcPatternAddString(pattern.get(), FC_FAMILY, fc_text(wish.family.c_str()));
    // A real family would outrank a generic one that was wished for.
    if (!is_generic(wish.family)) {
        for (const char* family : kUsualFamilies) FcPatternAddString(pattern.get(), FC_FAMILY, fc_text(family));
    }
    if (!language_.empty()) FcPatternAddString(pattern.get(), FC_LANG, fc_text(language_.c_str()));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, wish.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern.get(), FC_SLANT, wish.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcConfigSubstitute(config_.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const auto& sorted = system_sets_.emplace_back(FcFontSort(config_.get(), pattern.get(), FcTrue, nullptr, &result));
    Faces faces;
    for (int i = 0; sorted && i < sorted->nfont; ++i) {
        const FcPattern* font = sorted->fonts[i];
        FcBool outline = FcFalse;
        FcCharSet* characters = nullptr;
        FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
        if (outline == FcFalse || FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch) continue;
        Face& face = faces.emplace_back();
        face.path = fc_string(font, FC_FILE);
        face.index = fc_number(font, FC_INDEX);
        face.family = ascii_lower(fc_string(font, FC_FAMILY).c_str());
        face.bold = fc_number(font, FC_WEIGHT) >= FC_WEIGHT_DEMIBOLD;
        face.italic = fc_number(font, FC_SLANT) != FC_SLANT_ROMAN;
        face.characters = characters;
    }
    return faces;
}

const Fonts::Faces& Fonts::faces_for(FontWish wish) {
    wish.pixels = 0;
    const auto [entry, added] = faces_.try_emplace(wish);
    Faces& faces = entry->second;
    if (!added) return faces;
    std::string family = ascii_lower(wish.family.c_str());
    const std::string file = is_font_file(wish.family) ? files_.localized(wish.family) : "";
    for (const Face& face : story_faces_) {
        if (face.path == file) family = face.family;
    }
    // A font that the language brings is meant to replace the story's, unless the language's theme names one.
    const auto rank = [&](const Face& face) {
        const bool plain = !wish.bold && !wish.italic;
        return std::tuple(face.family != family, !face.path.starts_with("lang/"), plain && face.path != file,
                          face.bold != wish.bold, face.italic != wish.italic);
    };
    faces = story_faces_;
    std::stable_sort(faces.begin(), faces.end(), [&](const Face& a, const Face& b) { return rank(a) < rank(b); });
    const bool story_has_it = !faces.empty() && faces.front().family == family;
    const Faces system = system_faces(wish);
    if (!story_has_it && !system.empty() && (is_generic(family) || system.front().family == family)) {
        faces.insert(faces.begin(), system.front());
    }
    faces.insert(faces.end(), system.begin(), system.end());
    return faces;
}

TTF_Font* Fonts::open(const Face& face, const FontWish& wish) {
    const int style =
        (wish.bold && !face.bold ? TTF_STYLE_BOLD : 0) | (wish.italic && !face.italic ? TTF_STYLE_ITALIC : 0);
    const auto [entry, added] = open_.try_emplace({face.path, face.index, wish.pixels, style});
    Font& font = entry->second;
    if (!added) return font.get();
    font.reset(face.bytes ? open_bytes(*face.bytes, wish.pixels)
                          : TTF_OpenFontIndex(face.path.c_str(), wish.pixels, face.index));
    if (!font) return nullptr;
    // Letters keep their designed spacing, so lines break alike at every size of window.
    TTF_SetFontHinting(font.get(), TTF_HINTING_LIGHT_SUBPIXEL);
    TTF_SetFontStyle(font.get(), style);
    return font.get();
}

TTF_Font* Fonts::find(const FontWish& wish, char32_t character) {
    for (const Face& face : faces_for(wish)) {
        const bool has = face.probe ? TTF_GlyphIsProvided32(face.probe.get(), character) != 0
                                    : FcCharSetHasChar(face.characters, character) == FcTrue;
        if (TTF_Font* font = has ? open(face, wish) : nullptr) return font;
    }
    return nullptr;
}

bool Fonts::is_from_story(const TTF_Font* font) const {
    const auto entry =
        std::find_if(open_.begin(), open_.end(), [&](const auto& row) { return row.second.get() == font; });
    return entry != open_.end() && std::any_of(story_faces_.begin(), story_faces_.end(), [&](const Face& face) {
               return face.path == std::get<0>(entry->first);
           });
}

}  // namespace ssf::sdl
