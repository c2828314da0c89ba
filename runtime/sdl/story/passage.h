#pragma once

#include <ssf/game.h>

#include <string>

#include "runtime/sdl/text/layout.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {

// The text that a pause puts on screen. It depends only on where the game is, not on how it got there.
struct Passage {
    enum class Frame : std::uint8_t { none, box, page, popup };
    Frame frame = Frame::none;
    Text speaker;
    std::string color;
    Text words;  // The last line, with what it extends.
    Spans text;
    std::size_t new_from = 0;  // The text before this place was shown at earlier pauses.
    std::string image;
    std::string character, portrait;
};

// As a screen takes it.
std::string written_color(Color color);

Passage passage_of(const Game& game, const Theme& theme);

}  // namespace ssf::sdl
