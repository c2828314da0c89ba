#include "runtime/sdl/sound/sound_file.h"

#include <algorithm>
#include <limits>

namespace ssf::sdl {
namespace {

constexpr std::int64_t kEndOfFile = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kLongestRun = 1024;
// A loop shorter than this stays decoded, since seeking many times a second would hold up the device.
constexpr std::int64_t kLongestHeldLoop = 32768;

bool is_usual_rate(int rate) { return rate >= 100 && rate <= 768'000; }

}  // namespace

SoundFile::SoundFile(std::unique_ptr<Decoder> decoder) : decoder_(std::move(decoder)) {
    // Some damage shows only when the first samples are asked for.
    if (decoder_ && (!is_usual_rate(decoder_->rate) || (!hold_position() && decoder_->length != 0))) decoder_.reset();
}

bool SoundFile::set_loop(bool loops, LoopPoints given) {
    loops_ = loops;
    loop_start_ = 0;
    loop_end_ = kEndOfFile;
    if (!loops || !decoder_) return true;
    const auto pick = [](std::int64_t own, std::int64_t tagged) { return own != LoopPoints::kFromFile ? own : tagged; };
    const std::int64_t start = std::max<std::int64_t>(pick(given.start, decoder_->tagged.start), 0);
    const std::int64_t chosen_end = pick(given.end, decoder_->tagged.end);
    const std::int64_t end = chosen_end > 0 ? chosen_end : kEndOfFile;
    if (start > 0 && start >= std::min(end, decoder_->length.value_or(kEndOfFile))) return false;
    loop_start_ = start;
    loop_end_ = end;
    return true;
}

std::span<const float> SoundFile::next(bool gives_way) {
    if (!decoder_) return {};
    if (position_ >= loop_end_ || !hold_position()) {
        if (!loops_ || gives_way) return {};
        // Where a file does not say its length, only now can the loop's start be found to lie past it.
        if (loop_start_ >= position_ || !go_to(loop_start_)) {
            loop_start_ = 0;
            if (!go_to(0)) return {};
        }
    }
    const std::int64_t count = std::min(std::min(loop_end_, held_end()) - position_, kLongestRun);
    const float* first = held_.data() + 2 * (position_ - held_start_);
    position_ += count;
    return {first, first + 2 * count};
}

// Decodes until the sample at the position is held. False at the end.
bool SoundFile::hold_position() {
    while (held_end() <= position_) {
        const bool holds_loop = loops_ && held_start_ <= loop_start_ && loop_start_ < held_end();
        if (!holds_loop || held_end() - loop_start_ > kLongestHeldLoop) {
            held_start_ = held_end();
            held_.clear();
        }
        if (!decoder_->read(held_) || !is_usual_rate(decoder_->rate)) return false;
    }
    return true;
}

bool SoundFile::go_to(std::int64_t sample) {
    if (sample < held_start_) {
        const auto reached = decoder_->seek(sample);
        if (!reached) return false;
        held_start_ = *reached;
        held_.clear();
    }
    position_ = sample;
    return hold_position();
}

}  // namespace ssf::sdl
