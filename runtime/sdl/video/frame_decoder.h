#pragma once

#include <vpx/vpx_decoder.h>

#include "runtime/sdl/video/webm_stream.h"

namespace ssf::sdl {

// A video's frames, in order. Damaged ones are passed over.
class FrameDecoder {
public:
    explicit FrameDecoder(Stream file);
    FrameDecoder(const FrameDecoder&) = delete;
    ~FrameDecoder();

    bool has_sound() const { return demuxer_.sound().has_value(); }
    // Decodes the next, and returns its time. Nothing at the end.
    std::optional<std::int64_t> step();
    // Of the last step that gave a time.
    Surface pixels();
    bool met_damage() const { return damaged_ || demuxer_.damaged(); }

private:
    Stream file_;
    video::Demuxer demuxer_;
    vpx_codec_ctx_t codec_{};
    std::uint64_t track_ = 0;
    bool damaged_ = false;
    // The frame in one piece, as SDL wants it.
    std::vector<std::uint8_t> planes_;
    SDL_Point size_{};
    SDL_YUV_CONVERSION_MODE colors_ = SDL_YUV_CONVERSION_BT601;
};

}  // namespace ssf::sdl
