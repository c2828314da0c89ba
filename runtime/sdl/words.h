#pragma once

#include <ssf/game.h>

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "runtime/value/interface_words.h"

namespace ssf::sdl {

// One of kInterfaceWords, written as its English. Any other text does not compile.
struct Word {
    consteval Word(const char* english) {
        while (kInterfaceWords.at(index)[0] != english) ++index;
    }

    std::size_t index = 0;
};

// The menus' words in the game's language: the story's translation, else ours, else English.
class Words {
public:
    Words() = default;
    explicit Words(const Game& game);

    const std::string& operator()(Word word) const { return words_[word.index]; }
    const auto& all() const { return words_; }
    // The language of the story's text: its translation's, else the manifest's. It may be empty.
    const std::string& language() const { return language_; }
    // False if the menus had to stay in English.
    bool translated() const { return words_[0] != kInterfaceWords[0][0]; }

private:
    std::string language_;
    std::array<std::string, kInterfaceWords.size()> words_;
};

// The title, subtitle or an ending's name in the game's language.
std::string translated_name(const Game& game, std::string_view name);
std::string ending_title(const Game& game, std::string_view name);
// A language's name in that language.
std::string language_name(const Game& game, const std::string& code);
// The translation that suits the system's languages best; empty for the story's own.
std::string system_language(const Game& game);

}  // namespace ssf::sdl
