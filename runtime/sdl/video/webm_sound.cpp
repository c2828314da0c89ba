#include <opus_multistream.h>
#include <opusfile.h>
#include <vorbis/codec.h>

#include <array>

#include "runtime/sdl/video/webm_stream.h"

namespace ssf::sdl {
namespace {

using Bytes = std::span<const std::uint8_t>;

class Codec {
public:
    virtual ~Codec() = default;
    // A damaged packet adds nothing.
    virtual void decode(Bytes packet, Stereo& out) = 0;

    int rate = 0;  // 0 if its headers will not do.
};

class OpusCodec : public Codec {
public:
    explicit OpusCodec(Bytes setup) {
        constexpr int kRate = 48000;
        if (opus_head_parse(&head_, setup.data(), setup.size()) != 0) return;
        decoder_.reset(opus_multistream_decoder_create(kRate, head_.channel_count, head_.stream_count,
                                                       head_.coupled_count, head_.mapping, nullptr));
        if (decoder_) rate = kRate;
    }

    void decode(Bytes packet, Stereo& out) override {
        constexpr int kLongestPacket = 5760;
        const auto channels = static_cast<std::size_t>(head_.channel_count);
        values_.resize(kLongestPacket * channels);
        const int count = opus_multistream_decode_float(decoder_.get(), packet.data(), static_cast<int>(packet.size()),
                                                        values_.data(), kLongestPacket, 0);
        if (count <= 0) return;
        const unsigned skipped = std::min(head_.pre_skip, static_cast<unsigned>(count));
        head_.pre_skip -= skipped;
        append_stereo(out,
                      std::span(values_).first(static_cast<std::size_t>(count) * channels).subspan(skipped * channels),
                      channels, SpeakerOrder::vorbis);
    }

private:
    OpusHead head_{};
    Handle<OpusMSDecoder, opus_multistream_decoder_destroy> decoder_;
    std::vector<float> values_;
};

class VorbisCodec : public Codec {
public:
    // Three headers, after the sizes of the first two: each a run of bytes to add up, which ends below 255.
    explicit VorbisCodec(Bytes setup) {
        vorbis_info_init(&info_);
        vorbis_comment_init(&comment_);
        std::array<std::size_t, 3> sizes{0, 0, setup.size()};
        std::size_t at = 1;
        for (std::size_t header = 0; header < 2 && at < setup.size(); header += setup[at++] < 255 ? 1 : 0)
            sizes[header] += setup[at];
        for (const std::size_t size : sizes) {
            if (at >= setup.size()) return;
            ogg_packet packet = packet_of(setup.subspan(at, std::min(size, setup.size() - at)));
            at += size;
            if (vorbis_synthesis_headerin(&info_, &comment_, &packet) != 0) return;
        }
        if (vorbis_synthesis_init(&state_, &info_) != 0) return;
        vorbis_block_init(&state_, &block_);
        rate = static_cast<int>(info_.rate);
    }
    VorbisCodec(const VorbisCodec&) = delete;
    ~VorbisCodec() override {
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&state_);
        vorbis_comment_clear(&comment_);
        vorbis_info_clear(&info_);
    }

    void decode(Bytes bytes, Stereo& out) override {
        ogg_packet packet = packet_of(bytes);
        if (vorbis_synthesis(&block_, &packet) == 0) vorbis_synthesis_blockin(&state_, &block_);
        float** planes = nullptr;
        const int count = vorbis_synthesis_pcmout(&state_, &planes);
        append_planes(out, planes, count, info_.channels);
        vorbis_synthesis_read(&state_, count);
    }

private:
    ogg_packet packet_of(Bytes bytes) {
        const bool is_first = packets_ == 0;
        // The library only reads them.
        return {const_cast<std::uint8_t*>(bytes.data()),
                static_cast<long>(bytes.size()),
                is_first ? 1 : 0,
                0,
                -1,
                packets_++};
    }

    vorbis_info info_{};
    vorbis_comment comment_{};
    vorbis_dsp_state state_{};
    vorbis_block block_{};
    std::int64_t packets_ = 0;
};

class WebmDecoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        const std::optional<video::Track>& track = demuxer_.emplace(file_of(*file_)).sound();
        if (!track) return false;
        track_ = track->number;
        if (track->codec == video::Codec::opus) codec_ = std::make_unique<OpusCodec>(track->setup);
        if (track->codec == video::Codec::vorbis) codec_ = std::make_unique<VorbisCodec>(track->setup);
        rate = codec_ ? codec_->rate : 0;
        return rate > 0;
    }

    // The picture goes by the count of samples, so silence stands in for any that are missing.
    bool read(Stereo& out) override {
        constexpr std::int64_t kLongestGapMs = 100, kMostAtOnce = 4096;
        if (!next_ && demuxer_) next_ = demuxer_->next(track_);
        if (!next_) return false;
        const std::int64_t gap = next_->ms * rate / 1000 - samples_;
        const std::size_t before = out.size();
        padding_ = gap > (padding_ ? 0 : kLongestGapMs * rate / 1000);
        if (padding_) {
            out.resize(before + 2 * static_cast<std::size_t>(std::min(gap, kMostAtOnce)));
        } else {
            codec_->decode(next_->bytes, out);
            next_.reset();
        }
        samples_ += static_cast<std::int64_t>(out.size() - before) / 2;
        return true;
    }

    std::optional<std::int64_t> seek(std::int64_t /*sample*/) override { return {}; }

private:
    Stream file_;
    std::optional<video::Demuxer> demuxer_;
    std::unique_ptr<Codec> codec_;
    std::uint64_t track_ = 0;
    std::optional<video::Packet> next_;
    std::int64_t samples_ = 0;
    bool padding_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_webm(Stream file) { return try_decoder<WebmDecoder>(std::move(file)); }

}  // namespace ssf::sdl
