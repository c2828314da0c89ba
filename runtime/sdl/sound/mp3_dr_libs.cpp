// MP3 through dr_mp3, which is in the public domain and comes with SDL_mixer's source. See SSF_DR_MP3_DIR.

#define DR_MP3_IMPLEMENTATION
#define DR_MP3_FLOAT_OUTPUT
#define DR_MP3_NO_STDIO
#include <dr_mp3.h>

#include <algorithm>
#include <array>
#include <limits>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

class DrMp3Decoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        offset_ = SDL_RWtell(file_.get());
        const Sint64 first = offset_;
        drmp3dec_init(&mpeg_);
        do {
            if (!decode()) return false;
        } while (frame_samples_ == 0);
        if (!read_encoder_frame(std::string_view(bytes_).substr(0, static_cast<std::size_t>(info_.frame_bytes))))
            offset_ = first;
        offsets_ = {offset_};
        return seek(0).has_value();
    }

    bool read(Stereo& out) override {
        const std::int64_t first = frame_ * frame_samples_ - delay_;
        if (first >= end_ || !decode()) return false;
        if (decoded_ == 0) return true;
        if (++frame_ == std::ssize(offsets_)) offsets_.push_back(offset_);
        const std::int64_t from = std::clamp<std::int64_t>(-first, 0, decoded_);
        const std::int64_t to = std::min(first + decoded_, end_) - first;
        const float* values = values_.data();
        append_stereo(out, {values + from * info_.channels, values + std::max(from, to) * info_.channels},
                      static_cast<std::size_t>(info_.channels), SpeakerOrder::wav);
        return true;
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        // A frame may keep its bits in those before it, which at a low bit rate are many.
        constexpr std::int64_t kRunUp = 32;
        frame_ = std::min<std::int64_t>((sample + delay_) / frame_samples_, std::ssize(offsets_) - 1);
        drmp3dec_init(&mpeg_);
        offset_ = offsets_[static_cast<std::size_t>(std::max<std::int64_t>(frame_ - kRunUp, 0))];
        while (offset_ < offsets_[static_cast<std::size_t>(frame_)]) {
            if (!decode()) return {};
        }
        return std::max<std::int64_t>(frame_ * frame_samples_ - delay_, 0);
    }

private:
    // One frame, or a stretch of something else. False at the end.
    bool decode() {
        constexpr std::size_t kSeveralFrames = 16384;  // It looks ahead to be sure of the first.
        SDL_RWseek(file_.get(), offset_, RW_SEEK_SET);
        bytes_ = read_bytes(*file_, kSeveralFrames);
        // A tag right after the last frame would make that one look false.
        if (bytes_.size() < kSeveralFrames && bytes_.size() >= 128 &&
            bytes_.compare(bytes_.size() - 128, 3, "TAG") == 0)
            bytes_.resize(bytes_.size() - 128);
        info_.frame_bytes = 0;
        decoded_ = drmp3dec_decode_frame(&mpeg_, reinterpret_cast<const drmp3_uint8*>(bytes_.data()),
                                         static_cast<int>(bytes_.size()), values_.data(), &info_);
        if (decoded_ > 0) rate = info_.hz;
        if (frame_samples_ == 0) frame_samples_ = decoded_;
        offset_ += info_.frame_bytes;
        return info_.frame_bytes > 0;
    }

    // An encoder's first frame may hold no sound, but the count of frames and the silence added at each end.
    bool read_encoder_frame(std::string_view frame) {
        constexpr std::int64_t kDecoderDelay = 529;
        std::size_t at = std::min(frame.find("Xing"), frame.find("Info"));
        if (at == std::string_view::npos) return false;
        const auto take = [&](std::size_t bytes) {
            std::int64_t number = 0;
            for (; bytes > 0; --bytes, ++at)
                number = number % 0x1000000 * 256 + (at < frame.size() ? static_cast<unsigned char>(frame[at]) : 0);
            return number;
        };
        const std::int64_t fields = take(8);
        const std::int64_t frames = take((fields & 1) != 0 ? 4 : 0);
        at += ((fields & 2) != 0 ? 4 : 0) + ((fields & 4) != 0 ? 100 : 0) + ((fields & 8) != 0 ? 4 : 0) + 21;
        const std::int64_t silences = take(3);
        delay_ = silences / 4096 + kDecoderDelay;
        if (frames > 0) end_ = frames * frame_samples_ - silences / 4096 - silences % 4096;
        return true;
    }

    Stream file_;
    drmp3dec mpeg_{};
    drmp3dec_frame_info info_{};
    std::string bytes_;
    std::array<float, DRMP3_MAX_SAMPLES_PER_FRAME> values_{};
    std::int64_t decoded_ = 0, frame_samples_ = 0;
    std::int64_t delay_ = 0, end_ = std::numeric_limits<std::int64_t>::max();
    Sint64 offset_ = 0;
    std::int64_t frame_ = 0;       // The next.
    std::vector<Sint64> offsets_;  // Of each frame reached so far.
};

}  // namespace

std::unique_ptr<Decoder> open_mp3(Stream file) { return try_decoder<DrMp3Decoder>(std::move(file)); }

}  // namespace ssf::sdl
