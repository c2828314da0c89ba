#include "runtime/sdl/words.h"

#include <algorithm>

#include "runtime/languages/language_tag.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {
namespace {

std::string text_language(const Game& game) {
    return game.language().empty() ? std::string(game.setting("language")) : game.language();
}

// Best first. SDL reads the environment in an order of its own, so it is asked only where that says nothing.
std::vector<std::string> system_languages() {
    if (auto asked_for = languages_of_environment(SDL_getenv)) return std::move(*asked_for);
    std::vector<std::string> codes;
    const Handle<SDL_Locale, SDL_free> locales(SDL_GetPreferredLocales());
    for (const SDL_Locale* locale = locales.get(); locale != nullptr && locale->language != nullptr; ++locale) {
        codes.emplace_back(locale->language).append("_").append(locale->country != nullptr ? locale->country : "");
    }
    return codes;
}

}  // namespace

MenuWords::MenuWords(const Game& game) : language_(text_language(game)) {
    const MenuTranslation* built_in = built_in_menus(language_);
    for (std::size_t i = 0; i < words_.size(); ++i) {
        const std::string_view own = game.translated_label(language_, kMenuWords[i]);
        words_[i] = own.empty() ? (built_in != nullptr ? *built_in : kMenuWords)[i] : own;
    }
}

std::string MenuWords::find(const Game& game, std::string_view english) const {
    const auto known = std::ranges::find(kMenuWords, english);
    if (known != kMenuWords.end()) return words_[static_cast<std::size_t>(known - kMenuWords.begin())];
    return english.empty() ? "" : translated_name(game, english);
}

std::string translated_name(const Game& game, std::string_view name) {
    const std::string_view translation = game.translated_label(text_language(game), name);
    return std::string(translation.empty() ? name : translation);
}

std::string ending_title(const Game& game, std::string_view name) {
    std::string title = translated_name(game, name);
    std::replace(title.begin(), title.end(), '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

std::string system_language(const Game& game) {
    std::vector<std::string_view> offered = game.languages();
    offered.push_back(game.setting("language"));
    for (const std::string& wanted : system_languages()) {
        if (const auto nearest = nearest_language(wanted, offered))
            return std::string(*nearest + 1 == offered.size() ? "" : offered[*nearest]);
    }
    return {};
}

}  // namespace ssf::sdl
