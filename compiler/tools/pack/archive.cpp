#include "compiler/tools/pack/archive.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <deque>
#include <fstream>
#include <future>
#include <thread>

#include "runtime/value/little_endian.h"
#include "runtime/zip/format.h"
#include "runtime/zip/reader.h"

namespace ssf::pack {
namespace {

namespace fs = std::filesystem;
using little_endian::append;

constexpr std::array<std::string_view, 13> kCompressed = {".webm", ".png",  ".jpg", ".jpeg", ".webp", ".gif", ".ogg",
                                                          ".oga",  ".opus", ".mp3", ".flac", ".pak",  ".bin"};
// A game seeks in these, which is slow in a deflated entry.
constexpr std::array<std::string_view, 5> kSoughtIn = {".wav", ".ttf", ".otf", ".ttc", ".otc"};
constexpr std::uint16_t kFirstOfJanuary1980 = 1U << 5U | 1U, kNameIsUtf8 = 1U << 11U, kMadeOnUnix = 3U << 8U;
constexpr std::uint16_t kPlainVersion = 20, kZip64Version = 45;
// Higher levels take twice as long to save a tenth.
constexpr int kDeflateLevel = 1;
// A file is deflated in pieces, side by side. Their size is fixed, so the bytes do not depend on the processor.
constexpr std::size_t kPieceSize = 1 << 18, kPiecesAtOnce = 8;
// Deflate can grow a file, and the header must have room for the size before that is known.
constexpr std::uint64_t kLargeFile = 0xF0000000;

std::string extension_of(const std::string& name) {
    std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
    for (char& letter : extension) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 32) : letter;
    return extension;
}

bool is_stored_as_is(const std::string& name, bool in_pak) {
    return is_compressed(name) || (in_pak && std::ranges::count(kSoughtIn, extension_of(name)) > 0);
}

std::uint32_t crc_after(std::uint32_t crc, std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(crc, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

// Unless it is the `last`, it ends on a whole byte, so that pieces join into one stream.
std::string deflated(std::string piece, bool last, int level, int window_bits) {
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
    constexpr std::size_t kRoomForFlush = 16;
    std::string packed(deflateBound(&stream, static_cast<uLong>(piece.size())) + kRoomForFlush, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_in = static_cast<uInt>(piece.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

// The local header, or the directory's, which wraps a few more fields around the same ones.
std::string header_of(const zip::Entry& entry, bool in_directory, bool executable) {
    const bool large = entry.size >= kLargeFile, distant = in_directory && entry.header >= zip::kSeeZip64;
    std::string extra;
    if (large || distant) append<2>(extra, zip::kZip64Extra, (large ? 16 : 0) + (distant ? 8 : 0));
    if (large) append<8>(extra, entry.size, entry.packed_size);
    if (distant) append<8>(extra, entry.header);
    const std::uint16_t version = large || entry.header >= zip::kSeeZip64 ? kZip64Version : kPlainVersion;

    std::string header(in_directory ? zip::kDirectoryHeader : zip::kLocalHeader);
    if (in_directory) append<2>(header, kMadeOnUnix | kZip64Version);
    append<2>(header, version, kNameIsUtf8, entry.deflated ? zip::kDeflated : zip::kStored, 0, kFirstOfJanuary1980);
    append<4>(header, entry.crc, large ? zip::kSeeZip64 : entry.packed_size, large ? zip::kSeeZip64 : entry.size);
    append<2>(header, entry.name.size(), extra.size());
    if (in_directory) {
        append<2>(header, 0, 0, 0);
        append<4>(header, (executable ? 0100755U : 0100644U) << 16U, std::min(entry.header, zip::kSeeZip64));
    }
    return header.append(entry.name).append(extra);
}

std::string end_records(std::uint64_t count, std::uint64_t offset, std::uint64_t size) {
    constexpr std::uint64_t kMostCounted = 0xFFFF;
    std::string end;
    if (count >= kMostCounted || offset >= zip::kSeeZip64 || size >= zip::kSeeZip64) {
        append<8>(end += zip::kEnd64, zip::kEnd64Size - 12);
        append<2>(end, kMadeOnUnix | kZip64Version, kZip64Version);
        append<8>(end, 0, count, count, size, offset);
        append<4>(end += zip::kEnd64Locator, 0);
        append<8>(end, offset + size);
        append<4>(end, 1);
    }
    append<2>(end += zip::kEnd, 0, 0, std::min(count, kMostCounted), std::min(count, kMostCounted));
    append<4>(end, std::min(size, zip::kSeeZip64), std::min(offset, zip::kSeeZip64));
    append<2>(end, 0);
    return end;
}

std::uint64_t size_to_pack(const fs::path& file) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(file, error);
    if (error) throw std::runtime_error(fmt::format("cannot pack `{}`: {}", file.string(), error.message()));
    return size;
}

class ZipWriter {
public:
    // `on_read` is told the size of each piece of a file.
    ZipWriter(const fs::path& path, std::function<void(std::size_t)> on_read)
        : name_(path.filename().string()), zip_(path, std::ios::binary), on_read_(std::move(on_read)) {
        check();
    }

    void add(const std::string& name, const fs::path& file, bool executable) {
        zip::Entry entry{.name = name, .size = size_to_pack(file), .header = end_};
        entry.deflated = entry.size > 0 && !is_stored_as_is(name, name_.ends_with(".pak"));
        write(header_of(entry, false, executable));
        const std::uint64_t start = end_;
        entry.crc = write_contents(entry, file);
        entry.packed_size = end_ - start;
        zip_.seekp(static_cast<std::streamoff>(entry.header)) << header_of(entry, false, executable);
        zip_.seekp(static_cast<std::streamoff>(end_));
        directory_ += header_of(entry, true, executable);
        ++count_;
    }

    void finish() {
        write(directory_ + end_records(count_, end_, directory_.size()));
        zip_.close();
        check();
    }

private:
    void check() const {
        if (!zip_) throw std::runtime_error(fmt::format("cannot write `{}`: {}", name_, std::strerror(errno)));
    }

    void write(std::string_view bytes) {
        zip_ << bytes;
        end_ += bytes.size();
        check();
    }

    // Returns their checksum.
    std::uint32_t write_contents(const zip::Entry& entry, const fs::path& file) {
        std::ifstream source(file, std::ios::binary);
        std::deque<std::future<std::string>> pending;
        std::uint32_t crc = 0;
        for (std::uint64_t left = entry.size; left > 0;) {
            std::string piece(std::min<std::uint64_t>(left, kPieceSize), '\0');
            if (!source.read(piece.data(), std::ssize(piece))) {
                const char* cause = source.eof() ? "it changed while it was read" : std::strerror(errno);
                throw std::runtime_error(fmt::format("cannot pack `{}`: {}", file.string(), cause));
            }
            left -= piece.size();
            crc = crc_after(crc, piece);
            on_read_(piece.size());
            if (entry.deflated) {
                // A browser has no threads.
                const bool apart = entry.size > kPieceSize && std::thread::hardware_concurrency() > 1;
                const auto where = apart ? std::launch::async : std::launch::deferred;
                pending.push_back(std::async(where, deflated, std::move(piece), left == 0, kDeflateLevel, -MAX_WBITS));
            } else {
                write(piece);
            }
            for (; pending.size() > (left == 0 ? 0 : kPiecesAtOnce); pending.pop_front()) write(pending.front().get());
        }
        return crc;
    }

    std::string name_;
    std::ofstream zip_;
    std::function<void(std::size_t)> on_read_;
    std::string directory_;
    std::uint64_t end_ = 0, count_ = 0;
};

bool reads_back(const zip::Archive& archive, const zip::Entry& entry, std::string& buffer) {
    zip::File file(archive, entry);
    std::uint32_t crc = 0;
    while (const std::size_t count = file.read(buffer)) crc = crc_after(crc, {buffer.data(), count});
    return file.position() == entry.size && crc == entry.crc;
}

}  // namespace

bool is_compressed(const std::string& name) { return std::ranges::count(kCompressed, extension_of(name)) > 0; }

std::string gzipped(std::string bytes, bool shrinks) {
    constexpr int kWithGzipHeader = MAX_WBITS + 16;
    return deflated(std::move(bytes), true, shrinks ? Z_DEFAULT_COMPRESSION : Z_NO_COMPRESSION, kWithGzipHeader);
}

void write_zip(const fs::path& path, const Contents& contents, const std::string& executable,
               const std::function<void(double)>& progress) {
    std::uint64_t total = 0, done = 0;
    for (const auto& entry : contents) total += size_to_pack(entry.second);
    const std::uint64_t hundredth = total / 100 + 1;
    ZipWriter writer(path, [&](std::size_t size) {
        done += size;
        if ((done - size) / hundredth != done / hundredth)
            progress(static_cast<double>(done) / static_cast<double>(total));
    });
    for (const auto& [name, file] : contents) writer.add(name, file, name == executable);
    writer.finish();
    progress(1);
}

void verify_zip(const fs::path& path, const Contents& contents) {
    try {
        const zip::Archive archive(path);
        if (archive.entries().size() != contents.size()) throw zip::Error("it has the wrong number of files");
        std::string buffer(kPieceSize, '\0');
        for (const auto& [name, file] : contents) {
            const zip::Entry* entry = archive.find(name);
            if (entry == nullptr || entry->size != size_to_pack(file) || !reads_back(archive, *entry, buffer)) {
                throw zip::Error(fmt::format("`{}` in it is not what was packed", name));
            }
        }
    } catch (const zip::Error& error) {
        throw std::runtime_error(fmt::format("`{}` does not read back: {}", path.filename().string(), error.what()));
    }
}

}  // namespace ssf::pack
