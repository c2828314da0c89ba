#include "compiler/base/media_headers.h"

#include <array>
#include <fstream>

namespace ssf {
namespace {

class FileNumbers {
public:
    explicit FileNumbers(const std::filesystem::path& path) : file_(path, std::ios::binary) {}

    std::uint32_t operator()(std::uint64_t place, unsigned bytes, bool big_endian) {
        std::uint32_t value = 0;
        file_.seekg(static_cast<std::streamoff>(place));
        for (unsigned at = 0; at < bytes; ++at)
            value |= (static_cast<std::uint32_t>(file_.get()) & 0xFFU) << (8 * (big_endian ? bytes - 1 - at : at));
        return value;
    }

    // False once a read has gone past the end.
    bool is_whole() const { return file_.good(); }

private:
    std::ifstream file_;
};

std::uint32_t rate_in(FileNumbers& number) {
    const std::uint32_t magic = number(0, 4, true);
    if (magic == 0x52494646) return number(12, 4, true) == 0x666D7420 ? number(24, 4, false) : 0;  // WAV
    if (magic == 0x664C6143) return number(18, 3, true) >> 4U;                                     // FLAC
    if (magic == 0x4F676753) {                                                                     // Ogg
        const std::uint64_t packet = 27 + number(26, 1, true);
        return number(packet, 1, true) == 'O' ? 48000 : number(packet + 12, 4, false);
    }
    // An MP3's first frame follows its ID3 tag, whose size has seven bits to a byte.
    std::uint64_t frame = 0;
    if (magic >> 8U == 0x494433) {
        for (std::uint64_t place = 6; place < 10; ++place) frame = frame << 7U | number(place, 1, true);
        frame += 10;
    }
    constexpr std::array<std::uint32_t, 4> kRates{44100, 48000, 32000, 0}, kHalvings{2, 0, 1, 0};
    const std::uint32_t bits = number(frame, 4, true);
    return bits >> 21U == 0x7FF ? kRates.at(bits >> 10U & 3U) >> kHalvings.at(bits >> 19U & 3U) : 0;
}

}  // namespace

std::uint32_t sample_rate(const std::filesystem::path& path) {
    FileNumbers number(path);
    const std::uint32_t rate = rate_in(number);
    return number.is_whole() ? rate : 0;
}

PictureSize picture_size(const std::filesystem::path& path) {
    FileNumbers number(path);
    const auto size = [&](std::uint32_t width, std::uint32_t height) {
        constexpr std::uint32_t kLargest = 1U << 20U;
        if (!number.is_whole() || width > kLargest || height > kLargest) return PictureSize{};
        return PictureSize{width, height};
    };
    const std::uint32_t magic = number(0, 2, true);
    if (magic == 0x8950) return size(number(16, 4, true), number(20, 4, true));    // PNG
    if (magic == 0x4749) return size(number(6, 2, false), number(8, 2, false));    // GIF
    if (magic == 0x424D) return size(number(18, 4, false), number(22, 4, false));  // BMP
    if (magic == 0x5249) {                                                         // WebP, in its three forms
        const std::uint32_t form = number(15, 1, true), bits = number(21, 4, false);
        if (form == 'X') return size(number(24, 3, false) + 1, number(27, 3, false) + 1);
        if (form == 'L') return size((bits & 0x3FFFU) + 1, (bits >> 14U & 0x3FFFU) + 1);
        return size(number(26, 2, false) & 0x3FFFU, number(28, 2, false) & 0x3FFFU);
    }
    for (std::uint64_t place = 2; number.is_whole() && number(place, 1, true) == 0xFF;
         place += 2 + number(place + 2, 2, true)) {
        const std::uint32_t marker = number(place + 1, 1, true);  // JPEG
        if (marker >= 0xC0 && marker <= 0xC2) return size(number(place + 7, 2, true), number(place + 5, 2, true));
    }
    return {};
}

}  // namespace ssf
