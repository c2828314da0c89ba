// Most kinds are told by a signature. Some formats also come in forms that the player's decoders refuse, and a
// function looks further into each of those.

#include "compiler/base/file_kind.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include "runtime/video/webm.h"

namespace ssf {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kHeadSize = 4096;
constexpr std::string_view kGetAgain = "copy or export it again";

// A file's bytes by place. What lies past its end reads as nothing, or as 0.
class FileBytes {
public:
    FileBytes(const std::filesystem::path& path, std::uint64_t size) : size_(size) {
        in_.rdbuf()->pubsetbuf(nullptr, 0);
        in_.open(path, std::ios::binary);
        head_ = read(static_cast<std::size_t>(std::min<std::uint64_t>(size, kHeadSize)));
    }

    bool is_open() const { return in_.is_open(); }
    std::uint64_t size() const { return size_; }
    std::string_view head() const { return head_; }

    std::string at(std::uint64_t place, std::size_t count) {
        if (place >= size_) return {};
        count = static_cast<std::size_t>(std::min<std::uint64_t>(count, size_ - place));
        if (place + count <= head_.size()) return head_.substr(static_cast<std::size_t>(place), count);
        in_.seekg(static_cast<std::streamoff>(place));
        return read(count);
    }
    bool has(std::uint64_t place, std::string_view bytes) { return at(place, bytes.size()) == bytes; }
    std::uint64_t number(std::uint64_t place, std::size_t count, bool big_endian = true) {
        std::string digits = at(place, count);
        if (!big_endian) std::reverse(digits.begin(), digits.end());
        std::uint64_t value = 0;
        for (const char digit : digits) value = value << 8U | static_cast<std::uint8_t>(digit);
        return value;
    }

private:
    std::string read(std::size_t count) {
        std::string bytes(count, '\0');
        in_.read(bytes.data(), static_cast<std::streamsize>(count));
        bytes.resize(static_cast<std::size_t>(in_.gcount()));
        return bytes;
    }

    std::ifstream in_;
    std::string head_;
    std::uint64_t size_ = 0;
};

constexpr FileKind usable_picture(std::string_view what) { return {what, Medium::picture}; }
// Debian's SDL_image decodes these, so they show while a story is being written.
constexpr FileKind unshipped_picture(std::string_view what) {
    return {what, Medium::none, "the ready-made players cannot show it; convert it to PNG, JPEG or WebP"};
}
constexpr FileKind usable_sound(std::string_view what) { return {what, Medium::sound}; }
constexpr FileKind broken_file(std::string_view what) { return {what, Medium::none, kGetAgain}; }

FileKind kind_of_png(FileBytes& file) {
    if (file.has(12, "CgBI")) return {"a PNG picture in Apple's own form"};
    if (!file.has(4, "\r\n\x1A\n") || !file.has(12, "IHDR")) return broken_file("a damaged PNG picture");
    if (file.has(file.size() - 8, "IEND")) return usable_picture("a PNG picture");
    // All that the decoder needs is whole once the chunks of pixels are.
    bool seen_pixels = false;
    for (std::uint64_t place = 8; place <= file.size(); place += 12 + file.number(place, 4)) {
        const bool is_pixels = file.has(place + 4, "IDAT");
        if (seen_pixels && !is_pixels && place + 8 <= file.size()) {
            return usable_picture("a PNG picture");
        }
        seen_pixels = seen_pixels || is_pixels;
    }
    return broken_file("a PNG picture that is cut short");
}

FileKind kind_of_jpeg(FileBytes& file) {
    for (std::uint64_t place = 2; file.has(place, "\xFF");) {
        const std::uint64_t marker = file.number(place + 1, 1);
        const bool starts_frame = marker >> 4U == 0xC && (marker % 4 != 0 || marker == 0xC0);
        if (starts_frame && (marker % 4 == 3 || (marker & 4U) != 0)) return {"a lossless or hierarchical JPEG picture"};
        if (starts_frame && file.number(place + 4, 1) > 8) return {"a JPEG picture of 12 bits a channel"};
        if (starts_frame && marker > 0xC8) return unshipped_picture("an arithmetic-coded JPEG picture");
        if (starts_frame) return usable_picture("a JPEG picture");
        place += marker == 0xFF ? 1 : 2 + file.number(place + 2, 2);
        if (place >= file.size()) return broken_file("a JPEG picture that is cut short");
    }
    // Decoders step over stray bytes between segments.
    return usable_picture("a JPEG picture");
}

FileKind kind_of_webp(FileBytes& file) {
    if (file.number(4, 4, false) + 8 > file.size()) return broken_file("a WebP picture that is cut short");
    return usable_picture("a WebP picture");
}

FileKind kind_of_webm(FileBytes& file) {
    const video::Verdict verdict =
        video::inspect({file.size(), [&](std::uint64_t offset, std::span<std::uint8_t> into) {
                            const std::string bytes = file.at(offset, into.size());
                            std::ranges::copy(bytes, into.begin());
                            return bytes.size();
                        }});
    return verdict.fault.empty() ? FileKind{"a WebM video", Medium::video, {}, verdict.ms} : FileKind{verdict.fault};
}

FileKind kind_of_wav(FileBytes& file) {
    // Integers, Microsoft's ADPCM, floats, A-law, mu-law and IMA's ADPCM.
    constexpr std::array<std::uint64_t, 6> kEncodings = {1, 2, 3, 6, 7, 0x11};
    constexpr std::uint64_t kExtensible = 0xFFFE;
    for (std::uint64_t place = 12; place < file.size();) {
        const std::uint64_t length = file.number(place + 4, 4, false);
        if (file.has(place, "fmt ")) {
            std::uint64_t encoding = file.number(place + 8, 2, false);
            if (encoding == kExtensible) encoding = file.number(place + 32, 2, false);
            if (std::ranges::count(kEncodings, encoding) > 0) return usable_sound("a WAV sound");
            return {"a WAV file that holds MP3, GSM or other compressed sound"};
        }
        place += 8 + length + length % 2;
    }
    return broken_file("a damaged WAV sound");
}

FileKind kind_of_ogg(FileBytes& file) {
    const std::uint64_t packet = 27 + file.number(26, 1);
    if (file.has(packet, "\1vorbis")) return usable_sound("an Ogg Vorbis sound");
    if (file.has(packet, "OpusHead")) return usable_sound("an Opus sound");
    if (file.has(packet, "\177FLAC")) return {"a FLAC sound in an Ogg file"};
    if (file.has(packet, "Speex")) return {"a Speex sound"};
    if (file.has(packet, "\x80theora") || file.has(packet, "fishead")) return {"an Ogg video"};
    return broken_file("a damaged Ogg file");
}

// The length of the MP3 frame that has this header, or 0 if it is no header.
std::uint64_t mp3_frame_length(std::uint64_t header) {
    constexpr std::array<std::uint64_t, 16> kFirstKilobits = {0,   32,  40,  48,  56,  64,  80, 96,
                                                              112, 128, 160, 192, 224, 256, 320};
    constexpr std::array<std::uint64_t, 16> kLaterKilobits = {0,  8,  16, 24,  32,  40,  48, 56,
                                                              64, 80, 96, 112, 128, 144, 160};
    constexpr std::array<std::uint64_t, 4> kRates = {44100, 48000, 32000};
    const std::uint64_t version = header >> 19U & 3U, rate = kRates[header >> 10U & 3U];
    if ((header & 0xFFE60000U) != 0xFFE20000U || version == 1 || rate == 0) return 0;
    const std::uint64_t kilobits = (version == 3 ? kFirstKilobits : kLaterKilobits)[header >> 12U & 15U];
    return kilobits == 0 ? 0 : (version == 0 ? 288'000 : 144'000) * kilobits / rate + (header >> 9U & 1U);
}

// Decoders skip padding and stray bytes, up to where one frame leads to another.
bool has_mp3_frames(FileBytes& file, std::uint64_t from) {
    constexpr std::size_t kFurthest = std::size_t{64} << 10U;
    std::uint64_t header = 0;
    for (const char byte : file.at(from, kFurthest)) {
        header = (header << 8U | static_cast<std::uint8_t>(byte)) & 0xFFFFFFFFU;
        const std::uint64_t length = mp3_frame_length(header);
        if (length > 0 && mp3_frame_length(file.number(from - 3 + length, 4)) > 0) return true;
        ++from;
    }
    return false;
}

// Raw frames, perhaps after ID3 tags.
FileKind kind_of_mpeg_audio(FileBytes& file) {
    std::uint64_t place = 0;
    while (file.has(place, "ID3")) {
        std::uint64_t length = 0;
        for (const char digit : file.at(place + 6, 4))
            length = length << 7U | (static_cast<std::uint8_t>(digit) & 0x7FU);
        place += length + ((file.number(place + 5, 1) & 0x10U) != 0 ? 20 : 10);
    }
    if (file.has(place, "fLaC")) return usable_sound("a FLAC sound");
    const std::uint64_t sync = file.number(place, 2);
    if ((sync & 0xFFF6U) == 0xFFF0U) return {"an AAC sound"};
    if ((sync >= 0xFFE0 && sync < 0xFFFE) || has_mp3_frames(file, place)) return usable_sound("an MP3 sound");
    return broken_file("a damaged MP3 sound");
}

// MP4 and its relatives list the brands that they conform to.
FileKind kind_of_iso_media(FileBytes& file) {
    const std::string_view brands = file.head().substr(0, static_cast<std::size_t>(file.number(0, 4)));
    const auto lists = [&](std::string_view brand) { return brands.find(brand) != std::string_view::npos; };
    if (lists("avif") || lists("avis")) return {"an AVIF picture"};
    if (lists("heic") || lists("mif1")) return {"a HEIC picture"};
    return {lists("M4A ") || lists("M4B ") ? "an M4A sound" : "an MP4 file"};
}

FileKind kind_of_font(FileBytes& file) {
    const std::uint64_t directory = file.has(0, "ttcf") ? file.number(12, 4) : 0;
    std::string tables;
    std::uint64_t colors_version = 0, plain_layers = 0;
    for (std::uint64_t i = 0, count = file.number(directory + 4, 2); i < count; ++i) {
        const std::uint64_t entry = directory + 12 + 16 * i;
        const std::uint64_t start = file.number(entry + 8, 4);
        // FreeType goes on without a table that is not all there.
        if (entry + 16 > file.size() || start + file.number(entry + 12, 4) > file.size()) continue;
        tables += file.at(entry, 4) + ",";
        if (!file.has(entry, "COLR")) continue;
        colors_version = file.number(start, 2);
        plain_layers = file.number(start + 2, 2);
    }
    const auto has = [&](std::string_view tag) { return tables.find(tag) != std::string::npos; };
    const bool bitmaps = has("CBDT") || has("sbix");
    const bool has_glyphs = bitmaps || has("CFF") || (has("glyf") && has("loca"));
    if (!has_glyphs || !std::ranges::all_of(std::array{"cmap", "head", "hhea", "maxp"}, has)) {
        return broken_file("a damaged or incomplete font");
    }
    if (colors_version > 0 && plain_layers == 0 && !bitmaps) {
        return {"a COLRv1 colour font", Medium::none, "use its bitmap (CBDT) or COLRv0 version"};
    }
    return {"a font", Medium::font};
}

struct Signature {
    std::size_t place;
    std::string_view bytes;
    FileKind kind;
    FileKind (*look_further)(FileBytes&) = nullptr;
};

constexpr auto kSignatures = std::to_array<Signature>({
    {0, "\x89PNG", {}, kind_of_png},
    {0, "\xFF\xD8\xFF", {}, kind_of_jpeg},
    {8, "WEBP", {}, kind_of_webp},
    {0, "RF64", {"a WAV sound in the 64-bit form, RF64"}},
    {0, "RIFX", {"a big-endian WAV sound"}},
    {8, "WAVE", {}, kind_of_wav},
    {0, "OggS", {}, kind_of_ogg},
    {0, "ID3", {}, kind_of_mpeg_audio},
    {4, "ftyp", {}, kind_of_iso_media},
    {0, "\0\1\0\0\0"sv, {}, kind_of_font},
    {0, "OTTO", {}, kind_of_font},
    {0, "true\0"sv, {}, kind_of_font},
    {0, "ttcf", {}, kind_of_font},
    {0, "fLaC", usable_sound("a FLAC sound")},
    {8, "AIFF", usable_sound("an AIFF sound")},
    {8, "AIFC", usable_sound("an AIFF sound")},
    {0, "GIF8", usable_picture("a GIF picture")},
    {0, "BM", usable_picture("a BMP picture")},
    {0, "II*\0"sv, unshipped_picture("a TIFF picture")},
    {0, "MM\0*"sv, unshipped_picture("a TIFF picture")},
    {0, "qoif", unshipped_picture("a QOI picture")},
    {0, "gimp xcf", unshipped_picture("a GIMP picture")},
    {0, "/* XPM */", unshipped_picture("an XPM picture")},
    {0, "\0\0\1\0"sv, usable_picture("an icon")},
    {0, "\0\0\2\0\1\0"sv, usable_picture("a cursor")},
    {0, "\n\5\1", unshipped_picture("a PCX picture")},
    {8, "ILBM", unshipped_picture("an ILBM picture")},
    {8, "PBM ", unshipped_picture("an ILBM picture")},
    {0,
     "version https://git-lfs",
     {"a Git LFS pointer, and not the file itself", Medium::none, "fetch it with `git lfs pull`"}},
    {0, "8BPS", {"a Photoshop document"}},
    {0, "CSFCHUNK", {"a Clip Studio document"}},
    {0, "\xFF\x0A", {"a JPEG XL picture"}},
    {4, "JXL ", {"a JPEG XL picture"}},
    {4, "jP  ", {"a JPEG 2000 picture"}},
    {0, "DDS ", {"a DDS texture"}},
    {0, "v/1\1", {"an OpenEXR picture"}},
    {0, "%PDF", {"a PDF document"}},
    {0, "PK\3\4", {"a zip archive, or a document that is one, such as Krita's"}},
    {0, "\x1A\x45\xDF\xA3", {}, kind_of_webm},
    {8, "AVI ", {"an AVI video"}},
    {0, "\x30\x26\xB2\x75", {"a Windows Media file"}},
    {0, "caff", {"a Core Audio sound"}},
    {0, "MThd", {"a MIDI score"}},
    {0, "wOFF", {"a WOFF font"}},
    {0, "wOF2", {"a WOFF2 font"}},
});

constexpr auto kModuleExtensions = std::to_array<std::string_view>(
    {".669", ".amf", ".ams", ".dbm", ".dmf", ".dsm", ".far", ".it",  ".mdl", ".med", ".mod",
     ".mt2", ".mtm", ".okt", ".psm", ".ptm", ".s3m", ".stm", ".ult", ".umx", ".xm"});

constexpr auto kOtherExtensions = std::to_array<std::string_view>(
    {".png", ".jpg",  ".jpeg", ".webp", ".bmp", ".gif",  ".ico", ".cur", ".webm", ".wav", ".ogg",
     ".oga", ".opus", ".mp3",  ".flac", ".aif", ".aiff", ".ttf", ".otf", ".ttc",  ".otc"});

std::string in_lower_case(std::string text) {
    for (char& byte : text) byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    return text;
}

FileKind kind_of_text(std::string_view head) {
    const std::string lower = in_lower_case(std::string(head));
    if (lower.find("<html") != std::string::npos || lower.find("<!doctype html") != std::string::npos) {
        return {"a web page", Medium::none, "download the file itself, and not the page that shows it"};
    }
    if (head.find("<svg") != std::string_view::npos) return unshipped_picture("an SVG picture");
    return {"text", Medium::none, "put the file itself in its place"};
}

}  // namespace

bool is_named_as_medium(const std::filesystem::path& path) {
    const std::string extension = in_lower_case(path.extension().string());
    return std::ranges::count(kOtherExtensions, extension) + std::ranges::count(kModuleExtensions, extension) > 0;
}

FileKind kind_of_file(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return kAbsentFile;
    FileBytes file(path, size);
    if (!file.is_open()) return {"a file that cannot be read", Medium::none, "check its permissions"};
    const std::string_view head = file.head();
    if (head.empty()) return broken_file("an empty file");
    for (const Signature& signature : kSignatures) {
        if (!head.substr(std::min(signature.place, head.size())).starts_with(signature.bytes)) continue;
        return signature.look_further != nullptr ? signature.look_further(file) : signature.kind;
    }
    if (file.number(0, 2) >= 0xFFE0 && file.number(0, 2) < 0xFFFE) return kind_of_mpeg_audio(file);
    if (head.size() > 2 && head[0] == 'P' && head[1] >= '1' && head[1] <= '6')
        return unshipped_picture("a PNM picture");
    const auto is_control = [](unsigned char byte) { return byte < '\t'; };
    if (std::ranges::none_of(head, is_control)) return kind_of_text(head);
    // These two have no signature, so the player goes by the name.
    const std::string extension = in_lower_case(path.extension().string());
    if (extension == ".mp3" && has_mp3_frames(file, 0)) return usable_sound("an MP3 sound");
    if (std::ranges::count(kModuleExtensions, extension) > 0) return usable_sound("tracker music");
    return {"in a format that the player does not know"};
}

}  // namespace ssf
