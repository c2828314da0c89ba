#pragma once

#include <string>
#include <string_view>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// The picture as a viewer shows it: upright, in 32 bits a pixel, and with no alpha if it is opaque.
// Null, with the cause in SDL_GetError(), if the bytes are not a picture.
Surface decode_picture(std::string_view bytes);
// Gives `take` each frame of an animated WebP and the time at which it ends, for as long as that returns true.
// Returns false for any other file.
bool decode_animation(std::string_view bytes, const std::function<bool(Surface, std::int64_t end_ms)>& take);
std::string encode_jpeg(SDL_Surface& surface);

}  // namespace ssf::sdl
