// Ogg Vorbis and Opus.

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

SDL_RWops* ogg_file(void* file) { return static_cast<SDL_RWops*>(file); }

template <class Offset>
int ogg_seek(void* file, Offset offset, int whence) {
    return SDL_RWseek(ogg_file(file), offset, whence) < 0 ? -1 : 0;
}

template <class Offset>
Offset ogg_tell(void* file) {
    return static_cast<Offset>(SDL_RWtell(ogg_file(file)));
}

template <class Tags>
LoopPoints ogg_loop(const Tags& tags, int rate) {
    std::vector<std::string_view> comments;
    comments.reserve(static_cast<std::size_t>(tags.comments));
    for (int at = 0; at < tags.comments; ++at) comments.emplace_back(tags.user_comments[at], tags.comment_lengths[at]);
    return tagged_loop(comments, rate);
}

class VorbisDecoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        const auto read = [](void* into, std::size_t size, std::size_t count, void* from) {
            // The library takes a short read with errno set for a failure.
            const std::size_t got = SDL_RWread(ogg_file(from), into, size, count);
            errno = 0;
            return got;
        };
        if (ov_open_callbacks(file_.get(), &vorbis_, nullptr, 0, {read, ogg_seek, nullptr, ogg_tell}) != 0)
            return false;
        opened_.reset(&vorbis_);
        rate = static_cast<int>(ov_info(&vorbis_, 0)->rate);
        length = ov_pcm_total(&vorbis_, -1);
        tagged = ogg_loop(*ov_comment(&vorbis_, 0), rate);
        return true;
    }

    bool read(Stereo& out) override {
        float** planes = nullptr;
        const long count = ov_read_float(&vorbis_, &planes, 2048, nullptr);
        if (count <= 0) return count == OV_HOLE;
        // Streams that were joined end to end may differ.
        const vorbis_info& info = *ov_info(&vorbis_, -1);
        rate = static_cast<int>(info.rate);
        append_planes(out, planes, count, info.channels);
        return true;
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        return ov_pcm_seek(&vorbis_, sample) == 0 ? std::optional(sample) : std::nullopt;
    }

private:
    Stream file_;
    OggVorbis_File vorbis_{};
    Handle<OggVorbis_File, ov_clear> opened_;
};

class OggOpusDecoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        const auto read = [](void* from, unsigned char* into, int count) {
            return static_cast<int>(SDL_RWread(ogg_file(from), into, 1, static_cast<std::size_t>(count)));
        };
        const OpusFileCallbacks callbacks{read, ogg_seek, ogg_tell, nullptr};
        opus_.reset(op_open_callbacks(file_.get(), &callbacks, nullptr, 0, nullptr));
        if (!opus_) return false;
        rate = 48000;  // Whatever it was made from.
        length = op_pcm_total(opus_.get(), -1);
        tagged = ogg_loop(*op_tags(opus_.get(), 0), rate);
        return true;
    }

    bool read(Stereo& out) override {
        std::array<float, 4096> values;
        const int count = op_read_float_stereo(opus_.get(), values.data(), static_cast<int>(values.size()));
        if (count <= 0) return count == OP_HOLE;
        out.insert(out.end(), values.data(), values.data() + 2 * count);
        return true;
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        // A seek leaves the decoder 80 ms to find its state again, and a held note needs longer.
        constexpr std::int64_t kRunUp = 19200;
        const std::int64_t earlier = std::max<std::int64_t>(sample - kRunUp, 0);
        return op_pcm_seek(opus_.get(), earlier) == 0 ? std::optional(earlier) : std::nullopt;
    }

private:
    Stream file_;
    Handle<OggOpusFile, op_free> opus_;
};

}  // namespace

std::unique_ptr<Decoder> open_vorbis(Stream file) { return try_decoder<VorbisDecoder>(std::move(file)); }

std::unique_ptr<Decoder> open_opus(Stream file) { return try_decoder<OggOpusDecoder>(std::move(file)); }

}  // namespace ssf::sdl
