#include "runtime/sdl/text/fonts.h"

#include <algorithm>
#include <sstream>

namespace ssf::sdl {
namespace {

// A face from this weight up needs no help to look bold.
constexpr float kLeastBold = 600;

bool is_path(const std::string& family) { return family.find('/') != std::string::npos; }

}  // namespace

Fonts::Fonts(const AssetFiles& files, Report report, std::string beside)
    : files_(files), report_(std::move(report)), beside_(std::move(beside)) {
    TTF_Init();
    if (const SdlString own(SDL_GetBasePath()); own && beside_.empty()) beside_ = own.get();
}

Fonts::~Fonts() {
    close_all();
    TTF_Quit();
}

void Fonts::close_all() {
    open_.clear();
    resorts_.clear();
}

void Fonts::load(const std::string& language) {
    close_all();
    choices_.clear();
    story_ = packed_ = {};
    language_ = language;
    // A font that the language brings is meant to replace the story's, unless the language's theme names one.
    if (!files_.language_folder().empty()) {
        for (const std::string& path : files_.list(files_.language_folder() + "fonts")) add_story_font(path, 0);
    }
    for (const std::string& path : files_.list("fonts")) {
        if (files_.localized(path) == path) add_story_font(path, 1);
    }
    add_packed_fonts(beside_ + "fonts/");
}

void Fonts::add_story_font(const std::string& path, int tier) {
    if (!is_font_file(path)) return;
    const FontShelf::Faces faces = faces_in(font_file_of(files_.read(path).value_or("")));
    if (faces.empty() || !Font::open(faces.front(), 12, 0)) {
        return report_(path + " is damaged, or not a TrueType or OpenType font that can be drawn");
    }
    story_.add(faces, path, tier);
}

void Fonts::add_packed_fonts(const std::string& folder) {
    const SdlString list(static_cast<char*>(SDL_LoadFile((folder + std::string(kPackedFontList)).c_str(), nullptr)));
    std::istringstream lines(list ? list.get() : "");
    std::map<std::string, FontShelf::Faces> faces;
    const std::string own = files_.language_folder();
    int tier = 0;
    for (std::string file, name; std::getline(std::getline(lines, file, '\t'), name); ++tier) {
        const auto [entry, added] = faces.try_emplace(file);
        if (added) entry->second = faces_in(font_file_at(folder + file));
        // What was packed for another language is the last resort.
        constexpr int kLastResort = 1 << 20;
        const bool is_own = own.empty() ? !is_path(name) : name.starts_with(own);
        packed_.add(entry->second, is_own ? name.substr(own.size()) : "", is_own ? tier : kLastResort);
    }
}

Fonts::Choice& Fonts::choice_for(const FontWish& wish) {
    const auto [entry, added] = choices_.try_emplace({wish.family, wish.bold, wish.italic});
    Choice& choice = entry->second;
    if (!added) return choice;
    const std::string name = is_path(wish.family) ? files_.localized(wish.family) : folded_name(wish.family);
    bool found = name.empty();
    for (const FontShelf* shelf : {&story_, &packed_}) {
        const FontShelf::Faces faces = shelf->ranked(name, wish.bold, wish.italic, han_forms_of(language_));
        const bool here = !found && shelf->has(name);
        for (const auto& face : faces) choice.own.push_back({face, {}, here && face->family == faces.front()->family});
        found = found || here;
    }
    if (!found && !is_path(name)) {
        const std::vector<Candidate>& installed = installed_for(choice, wish);
        if (!installed.empty() && installed.front().system.is_wished)
            choice.own.push_back({{}, installed.front().system, true});
    }
    std::stable_partition(choice.own.begin(), choice.own.end(), [](const Candidate& one) { return one.wished; });
    return choice;
}

std::vector<Fonts::Candidate>& Fonts::installed_for(Choice& choice, const FontWish& wish) {
    if (choice.installed) return *choice.installed;
    if (!system_) system_.emplace(beside_ + "../share/ssf/fonts");
    std::vector<Candidate>& installed = choice.installed.emplace();
    for (SystemFont& font :
         system_->matching(is_path(wish.family) ? "" : wish.family, wish.bold, wish.italic, language_)) {
        installed.push_back({{}, std::move(font)});
    }
    return installed;
}

void Fonts::expect(const std::string& family) {
    const std::vector<Candidate>& own = choice_for({family}).own;
    if (family.empty() || (!own.empty() && own.front().wished)) return;
    report_("the font `" + family + "` cannot be used: " +
            (is_path(family) ? "it is not a .ttf, .otf or .ttc font in fonts/"
                             : "no font in fonts/ has that name, and none is installed"));
}

const Font* Fonts::open(Candidate& candidate, const FontWish& wish, char32_t character) {
    if (!candidate.face) {
        const SystemFont& system = candidate.system;
        if (!system.has(character)) return nullptr;
        std::shared_ptr<const Face>& face = system_faces_[{system.path, system.index}];
        if (!face) face = std::make_shared<const Face>(font_file_at(system.path), system.index);
        candidate.face = face;
    }
    const Face& face = *candidate.face;
    if (!face.drawable || !face.has(character)) return nullptr;
    const int made_up = (wish.bold && face.weight < kLeastBold ? TTF_STYLE_BOLD : 0) |
                        (wish.italic && !face.italic ? TTF_STYLE_ITALIC : 0);
    const auto [entry, added] = open_.try_emplace({&face, wish.pixels, made_up});
    if (added) entry->second = Font::open(candidate.face, wish.pixels, made_up);
    return entry->second.get();
}

const Font* Fonts::find(const FontWish& wish, char32_t character, bool emoji) {
    Choice& choice = choice_for(wish);
    // A font of emoji has digits and a space too, as parts of its pictures.
    for (const bool of_emoji : {emoji, !emoji}) {
        for (const bool own : {true, false}) {
            for (Candidate& one : own ? choice.own : installed_for(choice, wish)) {
                const bool is_emoji = one.system.has ? one.system.emoji : one.face->emoji;
                if (is_emoji != of_emoji) continue;
                if (const Font* font = open(one, wish, character)) return font;
            }
        }
    }
    if (!last_resort) return nullptr;
    std::unique_ptr<Font>& resort = resorts_[{wish.family, wish.bold, wish.italic, wish.pixels}];
    if (!resort) resort = last_resort(wish);
    return resort.get();
}

}  // namespace ssf::sdl
