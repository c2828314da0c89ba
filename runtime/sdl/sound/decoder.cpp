#include "runtime/sdl/sound/decoder.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/value/numbers.h"

namespace ssf::sdl {
namespace {

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

// Many of these formats have no signature, and a damaged file of another kind could pass for one.
bool is_module(std::string_view extension) {
    constexpr std::array<std::string_view, 21> kExtensions = {"669", "amf", "ams", "dbm", "dmf", "dsm", "far",
                                                              "it",  "mdl", "med", "mod", "mt2", "mtm", "okt",
                                                              "psm", "ptm", "s3m", "stm", "ult", "umx", "xm"};
    return std::find(kExtensions.begin(), kExtensions.end(), extension) != kExtensions.end();
}

// The size of the ID3v2 tag that `head` begins with, or 0.
Sint64 id3_size(std::string_view head) {
    constexpr Sint64 kHeader = 10;
    if (head.size() < kHeader || !head.starts_with("ID3")) return 0;
    Sint64 size = 0;
    for (const char byte : head.substr(6, 4)) size = size * 128 + (byte & 0x7F);
    return size + ((head[5] & 0x10) != 0 ? 2 * kHeader : kHeader);
}

// A number of samples, or a time such as `1:02.5`.
std::optional<std::int64_t> tagged_sample(std::string text, int rate) {
    constexpr double kLatest = 1e15;
    std::erase_if(text, [](char c) { return static_cast<unsigned char>(c) <= ' '; });
    double total = 0;
    for (std::size_t from = 0; from <= text.size();) {
        const std::size_t colon = std::min(text.find(':', from), text.size());
        const auto part = parse_float(std::string_view(text).substr(from, colon - from));
        if (!part || *part < 0) return {};
        total = total * 60 + *part;
        from = colon + 1;
    }
    return std::llround(std::min(text.find(':') == std::string::npos ? total : total * rate, kLatest));
}

// How much of a speaker goes to the left and to the right.
std::array<float, 2> speaker_shares(std::size_t channel, std::size_t channels, SpeakerOrder order) {
    // Front left and right, centre, low frequencies, and the other left and right; for 3 to 8 channels.
    constexpr std::array<std::string_view, 6> kWav = {"LRC", "LRlr", "LRClr", "LRCElr", "LRCEClr", "LRCElrlr"};
    constexpr std::array<std::string_view, 6> kVorbis = {"LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrCE", "LCRlrlrE"};
    const char place = channels > 8 ? 'C' : (order == SpeakerOrder::wav ? kWav : kVorbis)[channels - 3][channel];
    const float share = (place == 'L' || place == 'R' ? 1.0F : 0.707F) * 2 / static_cast<float>(channels);
    return {place == 'R' || place == 'r' ? 0 : share, place == 'L' || place == 'l' ? 0 : share};
}

}  // namespace

std::unique_ptr<Decoder> open_decoder(Stream file, std::string_view name) {
    constexpr std::size_t kHeadBytes = 64;
    std::string head = read_bytes(*file, kHeadBytes);
    Sint64 start = 0;
    while (const Sint64 tag = id3_size(head)) {
        if (SDL_RWseek(file.get(), start += tag, RW_SEEK_SET) < 0) return nullptr;
        head = read_bytes(*file, kHeadBytes);
    }
    SDL_RWseek(file.get(), start, RW_SEEK_SET);
    if (head.starts_with("RIFF")) return open_wav(std::move(file));
    if (head.starts_with("FORM")) return open_aiff(std::move(file));
    if (head.starts_with("fLaC")) return open_flac(std::move(file));
    if (head.starts_with("OggS")) {
        return (head.find("OpusHead") != std::string::npos ? open_opus : open_vorbis)(std::move(file));
    }
    const std::string extension = ascii_lower(name.substr(name.rfind('.') + 1));
    if (is_module(extension)) return open_module(std::move(file));
    const bool has_sync = head.size() > 1 && head[0] == '\xFF' && (head[1] & 0xE0) == 0xE0;
    return has_sync || start > 0 || extension == "mp3" ? open_mp3(std::move(file)) : nullptr;
}

std::string read_bytes(SDL_RWops& file, std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(SDL_RWread(&file, bytes.data(), 1, count));
    return bytes;
}

void append_stereo(Stereo& out, std::span<const float> values, std::size_t channels, SpeakerOrder order) {
    if (channels == 2) {
        out.insert(out.end(), values.begin(), values.end());
        return;
    }
    const std::size_t first = out.size(), count = values.size() / channels;
    out.resize(first + 2 * count);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const auto [left, right] = channels == 1 ? std::array{1.0F, 1.0F} : speaker_shares(channel, channels, order);
        for (std::size_t at = 0; at < count; ++at) {
            out[first + 2 * at] += left * values[at * channels + channel];
            out[first + 2 * at + 1] += right * values[at * channels + channel];
        }
    }
}

void append_planes(Stereo& out, const float* const* planes, long count, int channels) {
    std::vector<float> values(static_cast<std::size_t>(count * channels));
    float* value = values.data();
    for (long at = 0; at < count; ++at) {
        for (int channel = 0; channel < channels; ++channel) *value++ = planes[channel][at];
    }
    append_stereo(out, values, static_cast<std::size_t>(channels), SpeakerOrder::vorbis);
}

LoopPoints tagged_loop(const std::vector<std::string_view>& comments, int rate) {
    LoopPoints points;
    std::int64_t length = 0;
    for (const std::string_view comment : comments) {
        const std::size_t equals = comment.find('=');
        std::string name = ascii_lower(comment.substr(0, equals));
        std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == ' '; });
        if (equals == std::string_view::npos || !name.starts_with("loop")) continue;
        const auto sample = tagged_sample(std::string(comment.substr(equals + 1)), rate);
        if (!sample) continue;
        if (name == "loopstart") points.start = *sample;
        if (name == "looplength") length = *sample;
        if (name == "loopend") {
            points.end = *sample;
            length = 0;
        }
    }
    if (length > 0) points.end = std::max<std::int64_t>(points.start, 0) + length;
    return points;
}

}  // namespace ssf::sdl
