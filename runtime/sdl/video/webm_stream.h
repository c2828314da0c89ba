#pragma once

#include "runtime/sdl/sound/decoder.h"
#include "runtime/video/webm.h"

namespace ssf::sdl {

// The stream must outlive the result.
inline video::File file_of(SDL_RWops& stream) {
    const auto read = [&stream](std::uint64_t offset, std::span<std::uint8_t> into) -> std::size_t {
        if (SDL_RWseek(&stream, static_cast<Sint64>(offset), RW_SEEK_SET) < 0) return 0;
        return SDL_RWread(&stream, into.data(), 1, into.size());
    };
    return {static_cast<std::uint64_t>(std::max<Sint64>(SDL_RWsize(&stream), 0)), read};
}

// A video's Opus or Vorbis sound.
std::unique_ptr<Decoder> open_webm(Stream file);

}  // namespace ssf::sdl
