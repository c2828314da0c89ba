#pragma once

#include <ssf/game.h>

namespace ssf::sdl {

// For the playground. As WindowPlayer::reload(), of the game that play() began.
void reload_in_page(const abi::Story& story, bool assets_too);

}  // namespace ssf::sdl
