#include <FLAC/stream_decoder.h>

#include <cmath>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

class FlacDecoder : public Decoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        flac_.reset(FLAC__stream_decoder_new());
        FLAC__stream_decoder_set_metadata_respond(flac_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
        // The library passes over damage by itself.
        const auto on_error = [](Flac, FLAC__StreamDecoderErrorStatus, void*) {};
        return FLAC__stream_decoder_init_stream(flac_.get(), on_read, on_seek, on_tell, on_length, on_eof, on_frame,
                                                on_metadata, on_error, this) == FLAC__STREAM_DECODER_INIT_STATUS_OK &&
               FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) != 0;
    }

    bool read(Stereo& out) override {
        // A seek has already decoded one frame.
        if (decoded_.empty() && (FLAC__stream_decoder_get_state(flac_.get()) >= FLAC__STREAM_DECODER_END_OF_STREAM ||
                                 FLAC__stream_decoder_process_single(flac_.get()) == 0)) {
            return false;
        }
        out.insert(out.end(), decoded_.begin(), decoded_.end());
        decoded_.clear();
        return true;
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        decoded_.clear();
        if (FLAC__stream_decoder_seek_absolute(flac_.get(), static_cast<FLAC__uint64>(sample)) != 0) return sample;
        FLAC__stream_decoder_flush(flac_.get());
        return {};
    }

private:
    using Flac = const FLAC__StreamDecoder*;
    static FlacDecoder& of(void* self) { return *static_cast<FlacDecoder*>(self); }
    static SDL_RWops* file(void* self) { return of(self).file_.get(); }

    static FLAC__StreamDecoderReadStatus on_read(Flac /*flac*/, FLAC__byte* into, std::size_t* count, void* self) {
        *count = SDL_RWread(file(self), into, 1, *count);
        return *count > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    }
    static FLAC__StreamDecoderSeekStatus on_seek(Flac /*flac*/, FLAC__uint64 offset, void* self) {
        const bool done = SDL_RWseek(file(self), static_cast<Sint64>(offset), RW_SEEK_SET) >= 0;
        return done ? FLAC__STREAM_DECODER_SEEK_STATUS_OK : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
    }
    static FLAC__StreamDecoderTellStatus on_tell(Flac /*flac*/, FLAC__uint64* offset, void* self) {
        *offset = static_cast<FLAC__uint64>(SDL_RWtell(file(self)));
        return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    }
    static FLAC__StreamDecoderLengthStatus on_length(Flac /*flac*/, FLAC__uint64* size, void* self) {
        *size = static_cast<FLAC__uint64>(SDL_RWsize(file(self)));
        return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    }
    static FLAC__bool on_eof(Flac /*flac*/, void* self) {
        return SDL_RWtell(file(self)) >= SDL_RWsize(file(self)) ? 1 : 0;
    }

    static FLAC__StreamDecoderWriteStatus on_frame(Flac /*flac*/, const FLAC__Frame* frame,
                                                   const FLAC__int32* const* planes, void* self) {
        const FLAC__FrameHeader& header = frame->header;
        const float scale = std::ldexp(1.0F, 1 - static_cast<int>(header.bits_per_sample));
        std::vector<float> values(std::size_t{header.blocksize} * header.channels);
        for (std::size_t at = 0; at < values.size(); ++at) {
            const FLAC__int32 value = planes[at % header.channels][at / header.channels];
            values[at] = static_cast<float>(value) * scale;
        }
        append_stereo(of(self).decoded_, values, header.channels, SpeakerOrder::wav);
        return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    }

    static void on_metadata(Flac /*flac*/, const FLAC__StreamMetadata* block, void* self) {
        if (block->type == FLAC__METADATA_TYPE_STREAMINFO) {
            const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
            of(self).rate = static_cast<int>(info.sample_rate);
            if (info.total_samples > 0) of(self).length = static_cast<std::int64_t>(info.total_samples);
            return;
        }
        std::vector<std::string_view> comments;
        for (const auto& one : std::span(block->data.vorbis_comment.comments, block->data.vorbis_comment.num_comments))
            comments.emplace_back(reinterpret_cast<const char*>(one.entry), one.length);
        of(self).tagged = tagged_loop(comments, of(self).rate);
    }

    Stream file_;
    Handle<FLAC__StreamDecoder, FLAC__stream_decoder_delete> flac_;
    Stereo decoded_;
};

}  // namespace

std::unique_ptr<Decoder> open_flac(Stream file) { return try_decoder<FlacDecoder>(std::move(file)); }

}  // namespace ssf::sdl
