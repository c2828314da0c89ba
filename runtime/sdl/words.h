#pragma once

#include <ssf/game.h>

#include <array>
#include <string>
#include <string_view>

#include "runtime/languages/menu_words.h"

namespace ssf::sdl {

// The menus' words in the game's language: the story's translation, else ours, else English.
class MenuWords {
public:
    MenuWords() = default;
    explicit MenuWords(const Game& game);

    const std::string& operator()(MenuLabel label) const { return words_[label.index]; }
    // Any words: the story may translate more than the menus have.
    std::string find(const Game& game, std::string_view english) const;
    const auto& all() const { return words_; }
    // The language of the story's text: its translation's, else the manifest's. It may be empty.
    const std::string& language() const { return language_; }
    // False if the menus had to stay in English.
    bool translated() const { return words_[0] != kMenuWords[0]; }

private:
    std::string language_;
    std::array<std::string, kMenuWords.size()> words_;
};

// The title, subtitle or an ending's name in the game's language.
std::string translated_name(const Game& game, std::string_view name);
std::string ending_title(const Game& game, std::string_view name);
// The translation that suits the system's languages best; empty for the story's own.
std::string system_language(const Game& game);

}  // namespace ssf::sdl
