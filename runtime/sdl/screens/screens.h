#pragma once

// Every screen is one file in this folder, made by one of these functions.

#include <memory>
#include <string>

#include "runtime/sdl/screens/screen.h"

namespace ssf::sdl {

using OwnedScreen = std::unique_ptr<Screen>;

OwnedScreen title_screen(Shell& shell);
OwnedScreen story_screen(Shell& shell);

// The pages of the menu.
OwnedScreen history_screen(Shell& shell);
OwnedScreen save_screen(Shell& shell);
OwnedScreen load_screen(Shell& shell);
OwnedScreen settings_screen(Shell& shell);
OwnedScreen gallery_screen(Shell& shell);
OwnedScreen help_screen(Shell& shell);

OwnedScreen notice_screen(Shell& shell, std::string title, std::string text);
OwnedScreen question_screen(Shell& shell, std::string title, std::string text, Action yes);

// A card in the middle of the screen, with a row of buttons.
struct Card {
    std::string title, text;
    std::vector<std::pair<std::string, Action>> buttons;

    void draw(Ui& ui) const;
};

}  // namespace ssf::sdl
