#pragma once

#include <SDL.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "runtime/value/handle.h"

namespace ssf::sdl {

using Surface = Handle<SDL_Surface, SDL_FreeSurface>;
using Texture = Handle<SDL_Texture, SDL_DestroyTexture>;
using Stream = Handle<SDL_RWops, SDL_RWclose>;
using SdlString = Handle<char, SDL_free>;

using Action = std::function<void()>;

// Tells the player of a problem that does not stop the game.
using Report = std::function<void(const std::string&)>;

// Milliseconds until something needs doing; nothing for never.
using Delay = std::optional<std::int64_t>;

inline Delay sooner(Delay a, Delay b) { return !a || (b && *b < *a) ? b : a; }

}  // namespace ssf::sdl
