#pragma once

#include <ssf/stage.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// Left and right in turn, from -1 to 1. Everywhere else a "sample" is one such pair.
using Stereo = std::vector<float>;

// Reads a sound file a little at a time.
class Decoder {
public:
    virtual ~Decoder() = default;

    // Appends the next few samples, which may be none. False at the end, or at damage that cannot be passed.
    virtual bool read(Stereo& out) = 0;
    // Goes to a sample, or to one a little before it, and returns which.
    virtual std::optional<std::int64_t> seek(std::int64_t sample) = 0;

    int rate = 0;                        // Of what was read last.
    std::optional<std::int64_t> length;  // In samples, if the file says.
    LoopPoints tagged;
};

// These give null for a file that they cannot read. The first picks among the others.
std::unique_ptr<Decoder> open_decoder(Stream file, std::string_view name);
std::unique_ptr<Decoder> open_wav(Stream file);
std::unique_ptr<Decoder> open_aiff(Stream file);
std::unique_ptr<Decoder> open_vorbis(Stream file);
std::unique_ptr<Decoder> open_opus(Stream file);
std::unique_ptr<Decoder> open_flac(Stream file);
std::unique_ptr<Decoder> open_mp3(Stream file);  // From where the file stands.
std::unique_ptr<Decoder> open_module(Stream file);

// What the decoders share.

template <class Kind>
std::unique_ptr<Decoder> try_decoder(Stream file) {
    auto decoder = std::make_unique<Kind>();
    if (!decoder->open(std::move(file))) return nullptr;
    return decoder;
}

// Fewer at the end of the file.
std::string read_bytes(SDL_RWops& file, std::size_t count);

enum class SpeakerOrder : std::uint8_t { wav, vorbis };
// Mixes down any number of channels, whose values come in turn.
void append_stereo(Stereo& out, std::span<const float> values, std::size_t channels, SpeakerOrder order);
// The same, from Vorbis's row of values for each channel.
void append_planes(Stereo& out, const float* const* planes, long count, int channels);

// From Vorbis comments: LOOPSTART, and LOOPEND or LOOPLENGTH.
LoopPoints tagged_loop(const std::vector<std::string_view>& comments, int rate);

}  // namespace ssf::sdl
