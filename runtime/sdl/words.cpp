#include "runtime/sdl/words.h"

#include <unicode/uchar.h>
#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {
namespace {

std::string_view without_region(std::string_view code) { return code.substr(0, code.find_first_of("-_@")); }

std::string text_language(const Game& game) {
    return game.language().empty() ? std::string(game.setting("language")) : game.language();
}

std::string_view story_translation(const Game& game, std::string_view english) {
    return game.setting("ui:" + text_language(game) + ":" + std::string(english));
}

}  // namespace

Words::Words(const Game& game) : language_(text_language(game)) {
    const auto* const found =
        std::find(kInterfaceLanguages.begin(), kInterfaceLanguages.end(), without_region(language_));
    const auto column =
        static_cast<std::size_t>(found == kInterfaceLanguages.end() ? 0 : found - kInterfaceLanguages.begin());
    for (std::size_t i = 0; i < words_.size(); ++i) {
        const std::string_view own = story_translation(game, kInterfaceWords[i][0]);
        words_[i] = own.empty() ? kInterfaceWords[i][column] : own;
    }
}

std::string translated_name(const Game& game, std::string_view name) {
    const std::string_view translation = story_translation(game, name);
    return std::string(translation.empty() ? name : translation);
}

std::string ending_title(const Game& game, std::string_view name) {
    std::string title = translated_name(game, name);
    std::replace(title.begin(), title.end(), '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

std::string language_name(const Game& game, const std::string& code) {
    if (const std::string_view own = game.setting("language_name:" + code); !own.empty()) return std::string(own);
    constexpr int kRoom = 128;
    std::array<UChar, kRoom> wide{};
    std::array<char, 3 * kRoom> name{};
    UErrorCode status = U_ZERO_ERROR;
    const int length = uloc_getDisplayName(code.c_str(), code.c_str(), wide.data(), kRoom, &status);
    wide[0] = static_cast<UChar>(u_totitle(wide[0]));
    u_strToUTF8(name.data(), 3 * kRoom, nullptr, wide.data(), length, &status);
    return U_SUCCESS(status) != 0 && length > 0 ? name.data() : code;
}

std::string system_language(const Game& game) {
    const Handle<SDL_Locale, SDL_free> locales(SDL_GetPreferredLocales());
    for (const SDL_Locale* locale = locales.get(); locale != nullptr && locale->language != nullptr; ++locale) {
        std::string_view best;
        for (const std::string_view code : game.languages()) {
            const bool same_country = locale->country != nullptr && code.ends_with(locale->country);
            if (without_region(code) == locale->language && (best.empty() || same_country)) best = code;
        }
        if (!best.empty() || without_region(game.setting("language")) == locale->language) return std::string(best);
    }
    return {};
}

}  // namespace ssf::sdl
