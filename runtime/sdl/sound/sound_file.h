#pragma once

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {

// A file's samples in the order heard: once through, or round and round its loop.
class SoundFile {
public:
    // With no decoder, it is empty.
    explicit SoundFile(std::unique_ptr<Decoder> decoder);

    bool readable() const { return decoder_ != nullptr; }
    int rate() const { return decoder_ ? decoder_->rate : 0; }
    // False if the points leave nothing to repeat; then the whole file does.
    bool set_loop(bool loops, LoopPoints given);
    // The next few samples, which last until the next call; none at the end. If it `gives_way`, a loop's end is that.
    std::span<const float> next(bool gives_way);

private:
    std::int64_t held_end() const { return held_start_ + std::ssize(held_) / 2; }
    bool hold_position();
    bool go_to(std::int64_t sample);

    std::unique_ptr<Decoder> decoder_;
    bool loops_ = false;
    std::int64_t loop_start_ = 0, loop_end_ = 0;
    std::int64_t position_ = 0;
    Stereo held_;
    std::int64_t held_start_ = 0;
};

}  // namespace ssf::sdl
