#include "runtime/sdl/media/exif.h"

#include <algorithm>
#include <cstdint>

namespace ssf::sdl {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kExifLabel = "Exif\0\0"sv;

// A file's offsets and lengths cannot be trusted, so whatever lies past the end is left out.
std::string_view slice(std::string_view bytes, std::uint64_t at, std::uint64_t length = UINT32_MAX) {
    if (at >= bytes.size()) return {};
    return bytes.substr(static_cast<std::size_t>(at),
                        static_cast<std::size_t>(std::min<std::uint64_t>(length, SIZE_MAX)));
}

std::uint64_t number_at(std::string_view bytes, std::uint64_t at, std::size_t size, bool big_endian = true) {
    const std::string_view digits = slice(bytes, at, size);
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        number = number << 8U | static_cast<std::uint8_t>(digits[big_endian ? i : digits.size() - 1 - i]);
    }
    return number;
}

std::string_view exif_in_jpeg(std::string_view file) {
    constexpr std::uint64_t kApp1 = 0xFFE1, kStartOfScan = 0xFFDA, kFill = 0xFFFF;
    for (std::uint64_t at = 2; slice(file, at, 1) == "\xFF";) {
        const std::uint64_t marker = number_at(file, at, 2);
        if (marker == kStartOfScan) break;
        const std::uint64_t length = number_at(file, at + 2, 2);
        const std::string_view body = slice(slice(file, at + 2, length), 2);
        if (marker == kApp1 && body.starts_with(kExifLabel)) return body;
        at += marker == kFill ? 1 : 2 + length;
    }
    return {};
}

std::string_view exif_in_png(std::string_view file) {
    for (std::uint64_t at = 8; at < file.size(); at += 12 + number_at(file, at, 4)) {
        if (slice(file, at + 4, 4) == "eXIf") return slice(file, at + 8, number_at(file, at, 4));
    }
    return {};
}

std::string_view exif_in_webp(std::string_view file) {
    for (std::uint64_t at = 12; at < file.size();) {
        const std::uint64_t length = number_at(file, at + 4, 4, false);
        if (slice(file, at, 4) == "EXIF") return slice(file, at + 8, length);
        at += 8 + length + length % 2;
    }
    return {};
}

}  // namespace

int recorded_orientation(std::string_view file) {
    constexpr std::uint64_t kOrientationTag = 0x0112, kLongType = 4;
    // EXIF data is itself a TIFF file.
    std::string_view tiff = file.starts_with("\xFF\xD8")  ? exif_in_jpeg(file)
                            : file.starts_with("\x89PNG") ? exif_in_png(file)
                            : file.starts_with("RIFF")    ? exif_in_webp(file)
                                                          : file;
    // Only JPEG needs the label, but programs copy it into the others.
    if (tiff.starts_with(kExifLabel)) tiff.remove_prefix(kExifLabel.size());
    const bool big_endian = tiff.starts_with("MM\0*"sv);
    if (!big_endian && !tiff.starts_with("II*\0"sv)) return 1;
    const auto number = [&](std::uint64_t at, std::size_t size) { return number_at(tiff, at, size, big_endian); };
    const std::uint64_t directory = number(4, 4);
    for (std::uint64_t i = 0, count = number(directory, 2); i < count; ++i) {
        const std::uint64_t entry = directory + 2 + 12 * i;
        if (number(entry, 2) != kOrientationTag) continue;
        const std::uint64_t value = number(entry + 8, number(entry + 2, 2) == kLongType ? 4 : 2);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

}  // namespace ssf::sdl
