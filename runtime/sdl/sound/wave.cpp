// WAV and AIFF. SDL decodes every encoding that a WAV may have, but only a whole file at once. Each block of samples
// stands alone, so a few blocks at a time are dressed as a small WAV of their own.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <tuple>

#include "runtime/sdl/sound/decoder.h"

namespace ssf::sdl {
namespace {

enum WavEncoding : std::uint16_t { kPcm = 1, kFloat = 3, kALaw = 6, kMuLaw = 7, kExtensible = 0xFFFE };

// Bytes past the end count as 0.
std::int64_t wave_number(std::string_view bytes, std::size_t at, std::size_t size, bool big_endian = false) {
    std::int64_t number = 0;
    for (std::size_t step = 0; step < size; ++step) {
        const std::size_t place = at + (big_endian ? step : size - 1 - step);
        number = number * 256 + (place < bytes.size() ? static_cast<unsigned char>(bytes[place]) : 0);
    }
    return number;
}

std::string wave_bytes(std::int64_t number, std::size_t size) {
    std::string bytes;
    for (; bytes.size() < size; number /= 256) bytes += static_cast<char>(number % 256);
    return bytes;
}

std::string wave_chunk(std::string_view name, const std::string& body) {
    return std::string(name) + wave_bytes(std::ssize(body), 4) + body + std::string(body.size() % 2, '\0');
}

std::string wave_format(std::int64_t encoding, std::int64_t channels, std::int64_t rate, std::int64_t bytes) {
    return wave_bytes(encoding, 2) + wave_bytes(channels, 2) + wave_bytes(rate, 4) +
           wave_bytes(rate * channels * bytes, 4) + wave_bytes(channels * bytes, 2) + wave_bytes(8 * bytes, 2);
}

class BlockDecoder : public Decoder {
public:
    bool read(Stereo& out) override {
        const std::int64_t blocks = std::min(std::max<std::int64_t>(2048 / block_samples_, 1), blocks_ - block_);
        SDL_RWseek(file_.get(), data_ + block_ * block_bytes_, RW_SEEK_SET);
        block_ += blocks;
        return blocks > 0 && decode(read_bytes(*file_, static_cast<std::size_t>(blocks * block_bytes_)), out);
    }

    std::optional<std::int64_t> seek(std::int64_t sample) override {
        block_ = std::min(sample / block_samples_, blocks_);
        return block_ * block_samples_;
    }

protected:
    // Calls `visit` with each chunk's name, its first bytes, and its place and size.
    void read_chunks(bool big_endian,
                     const std::function<void(std::string_view, const std::string&, Sint64, Sint64)>& visit) {
        constexpr std::size_t kHeader = 8, kLongestFormat = 1200, kMostChunks = 1000;
        const Sint64 end = SDL_RWsize(file_.get());
        Sint64 at = SDL_RWtell(file_.get()) + 12;
        for (std::size_t count = 0; count < kMostChunks && at + Sint64{kHeader} <= end; ++count) {
            SDL_RWseek(file_.get(), at, RW_SEEK_SET);
            const std::string head = read_bytes(*file_, kHeader + kLongestFormat);
            if (head.size() < kHeader) return;
            at += kHeader;
            // A program that writes to a pipe cannot go back to fill in the size.
            const Sint64 size = std::min(wave_number(head, 4, 4, big_endian), std::int64_t{end - at});
            visit(head.substr(0, 4), head.substr(kHeader, static_cast<std::size_t>(size)), at, size);
            at += size + size % 2;
        }
    }

    // Once the format and the data have been found.
    bool begin(Sint64 data_bytes) {
        if (block_bytes_ == 0 || data_ == 0) return false;
        rate = static_cast<int>(wave_number(format_, 4, 3));
        blocks_ = data_bytes / block_bytes_;
        Stereo first;
        SDL_RWseek(file_.get(), data_, RW_SEEK_SET);
        if (blocks_ > 0 && !decode(read_bytes(*file_, static_cast<std::size_t>(block_bytes_)), first)) return false;
        block_samples_ = std::max<std::int64_t>(std::ssize(first) / 2, 1);
        length = blocks_ * block_samples_;
        return true;
    }

    Stream file_;
    std::string format_;  // A WAV's `fmt ` chunk.
    Sint64 data_ = 0;
    std::int64_t block_bytes_ = 0;
    // How the file's values differ from what the format says.
    std::size_t reversed_bytes_ = 0;
    bool signed_bytes_ = false, doubles_ = false;

private:
    void make_as_format_says(std::string& bytes) const {
        for (std::size_t at = 0; reversed_bytes_ > 1 && at + reversed_bytes_ <= bytes.size(); at += reversed_bytes_)
            std::reverse(bytes.data() + at, bytes.data() + at + reversed_bytes_);
        for (std::size_t at = 0; signed_bytes_ && at < bytes.size(); ++at) bytes[at] ^= '\x80';
        if (!doubles_) return;
        for (std::size_t at = 0; at < bytes.size() / sizeof(double); ++at) {
            double wide = 0;
            std::memcpy(&wide, &bytes[at * sizeof wide], sizeof wide);
            const auto narrow = static_cast<float>(std::clamp(wide, -1.0, 1.0));
            std::memcpy(&bytes[at * sizeof narrow], &narrow, sizeof narrow);
        }
        bytes.resize(bytes.size() / 2);
    }

    bool decode(std::string bytes, Stereo& out) const {
        make_as_format_says(bytes);
        const std::string wav = wave_chunk("RIFF", "WAVE" + wave_chunk("fmt ", format_) + wave_chunk("data", bytes));
        SDL_AudioSpec spec{};
        Uint8* decoded = nullptr;
        Uint32 size = 0;
        SDL_LoadWAV_RW(SDL_RWFromConstMem(wav.data(), static_cast<int>(wav.size())), 1, &spec, &decoded, &size);
        const Handle<Uint8, SDL_FreeWAV> owned(decoded);
        SDL_AudioCVT to_floats{};
        if (!owned || size == 0 || SDL_BuildAudioCVT(&to_floats, spec.format, 1, 1000, AUDIO_F32SYS, 1, 1000) < 0)
            return false;
        std::vector<float> values(size);
        std::memcpy(values.data(), decoded, size);
        to_floats.buf = reinterpret_cast<Uint8*>(values.data());
        to_floats.len = static_cast<int>(size);
        SDL_ConvertAudio(&to_floats);
        values.resize(static_cast<std::size_t>(to_floats.len_cvt) / sizeof(float));
        append_stereo(out, values, spec.channels, SpeakerOrder::wav);
        return true;
    }

    std::int64_t block_samples_ = 1, blocks_ = 0, block_ = 0;
};

class WavDecoder : public BlockDecoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        Sint64 data_bytes = 0;
        read_chunks(false, [&](std::string_view name, const std::string& body, Sint64 at, Sint64 size) {
            if (name == "fmt ") read_format(body);
            if (name == "data" && data_ == 0) std::tie(data_, data_bytes) = std::pair(at, size);
            // A sampler's first loop, if it runs forwards for ever. Its end is the last sample played.
            if (name == "smpl" && wave_number(body, 28, 4) > 0 && wave_number(body, 40, 4) == 0 &&
                wave_number(body, 56, 4) == 0) {
                tagged = {wave_number(body, 44, 4), wave_number(body, 48, 4) + 1};
            }
        });
        return begin(data_bytes);
    }

private:
    void read_format(const std::string& body) {
        format_ = body;
        block_bytes_ = wave_number(body, 12, 2);
        const std::int64_t encoding = wave_number(body, wave_number(body, 0, 2) == kExtensible ? 24 : 0, 2);
        const std::int64_t channels = wave_number(body, 2, 2), bits = wave_number(body, 14, 2);
        // Some programs get the size of a block wrong, where it is plain from the rest.
        if (encoding == kPcm || encoding == kFloat) block_bytes_ = channels * ((bits + 7) / 8);
        doubles_ = encoding == kFloat && bits == 64;
        if (doubles_) format_ = wave_format(kFloat, channels, wave_number(body, 4, 4), sizeof(float));
    }
};

class AiffDecoder : public BlockDecoder {
public:
    bool open(Stream file) {
        file_ = std::move(file);
        Sint64 data_bytes = 0;
        read_chunks(true, [&](std::string_view name, const std::string& body, Sint64 at, Sint64 size) {
            if (name == "COMM") read_format(body);
            if (name != "SSND") return;
            const Sint64 skipped = std::min<Sint64>(8 + wave_number(body, 0, 4, true), size);
            data_ = at + skipped;
            data_bytes = size - skipped;
        });
        return begin(data_bytes);
    }

private:
    void read_format(const std::string& body) {
        const std::int64_t channels = wave_number(body, 0, 2, true);
        // The rate is a float of 80 bits.
        const int exponent = static_cast<int>(wave_number(body, 8, 2, true)) - 16383;
        const double hertz = std::ldexp(wave_number(body, 10, 4, true), std::min(exponent, 30) - 31);
        std::string kind = body.size() >= 22 ? body.substr(18, 4) : "none";
        for (char& c : kind) c |= ' ';  // Lower case.
        const bool is_pcm = kind == "none" || kind == "twos" || kind == "sowt" || kind == "raw ";
        const bool is_law = kind == "alaw" || kind == "ulaw";
        doubles_ = kind == "fl64";
        if (!is_pcm && !is_law && !doubles_ && kind != "fl32") return;
        const std::int64_t bytes = is_law ? 1 : (wave_number(body, 6, 2, true) + 7) / 8;
        const WavEncoding encoding = is_pcm ? kPcm : !is_law ? kFloat : kind == "alaw" ? kALaw : kMuLaw;
        format_ = wave_format(encoding, channels, std::lround(hertz), doubles_ ? bytes / 2 : bytes);
        block_bytes_ = channels * bytes;
        reversed_bytes_ = kind == "sowt" ? 0 : static_cast<std::size_t>(bytes);
        signed_bytes_ = is_pcm && bytes == 1 && kind != "raw ";
    }
};

}  // namespace

std::unique_ptr<Decoder> open_wav(Stream file) { return try_decoder<WavDecoder>(std::move(file)); }

std::unique_ptr<Decoder> open_aiff(Stream file) { return try_decoder<AiffDecoder>(std::move(file)); }

}  // namespace ssf::sdl
