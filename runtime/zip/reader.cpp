#include "runtime/zip/reader.h"

#include <zlib.h>

#include <algorithm>
#include <array>

#include "runtime/value/little_endian.h"
#include "runtime/zip/format.h"

namespace ssf::zip {
namespace {

using little_endian::get;

constexpr std::size_t kLongestComment = 0xFFFF;
constexpr const char* kNotAZip = "it is damaged, or neither a folder nor a zip";

void require(bool sound) {
    if (!sound) throw Error(kNotAZip);
}

std::string bytes_at(std::ifstream& file, std::uint64_t offset, std::uint64_t count) {
    std::string bytes(count, '\0');
    file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(count));
    require(file.good());
    return bytes;
}

struct DirectoryPlace {
    std::uint64_t size = 0, offset = 0;
    std::uint64_t end = 0;  // Past `offset + size` by the length of whatever was put before the archive.
};

DirectoryPlace find_directory(std::ifstream& file, std::uint64_t file_size) {
    const std::uint64_t from =
        file_size - std::min<std::uint64_t>(file_size, kEnd64Size + kEnd64LocatorSize + kEndSize + kLongestComment);
    const std::string tail = bytes_at(file, from, file_size - from);
    require(tail.size() >= kEndSize);
    const std::size_t end = tail.rfind(kEnd, tail.size() - kEndSize);
    require(end != std::string::npos);
    const std::size_t end64 = end - kEnd64LocatorSize - kEnd64Size;
    if (end64 < end && tail.compare(end64, 4, kEnd64) == 0 && tail.compare(end64 + kEnd64Size, 4, kEnd64Locator) == 0) {
        return {get<8>(tail, end64 + 40), get<8>(tail, end64 + 48), from + end64};
    }
    return {get<4>(tail, end + 12), get<4>(tail, end + 16), from + end};
}

void read_zip64_fields(std::string_view extras, Entry& entry) {
    while (extras.size() >= 4) {
        std::string_view field = extras.substr(4, get<2>(extras, 2));
        const bool is_zip64 = get<2>(extras, 0) == kZip64Extra;
        extras.remove_prefix(4 + field.size());
        for (std::uint64_t* value : {&entry.size, &entry.packed_size, &entry.header}) {
            if (!is_zip64 || *value != kSeeZip64) continue;
            require(field.size() >= 8);
            *value = get<8>(field, 0);
            field.remove_prefix(8);
        }
    }
}

Entry take_entry(std::string_view& directory) {
    require(directory.size() >= kDirectoryHeaderSize && directory.starts_with(kDirectoryHeader));
    const std::size_t name_size = get<2>(directory, 28), extras_size = get<2>(directory, 30);
    const std::size_t size = kDirectoryHeaderSize + name_size + extras_size + get<2>(directory, 32);
    require(size <= directory.size());
    const std::uint64_t method = get<2>(directory, 10);
    Entry entry{.name = directory.substr(kDirectoryHeaderSize, name_size),
                .size = get<4>(directory, 24),
                .packed_size = get<4>(directory, 20),
                .header = get<4>(directory, 42),
                .crc = static_cast<std::uint32_t>(get<4>(directory, 16)),
                .deflated = method == kDeflated};
    if ((get<2>(directory, 8) & 1U) != 0 || (method != kStored && method != kDeflated)) {
        throw Error(std::string(entry.name) + " in it is encrypted, or compressed by a method other than deflate");
    }
    read_zip64_fields(directory.substr(kDirectoryHeaderSize + name_size, extras_size), entry);
    directory.remove_prefix(size);
    return entry;
}

}  // namespace

Archive::Archive(std::filesystem::path path) : path_(std::move(path)) {
    std::error_code error;
    const std::uint64_t file_size = std::filesystem::file_size(path_, error);
    if (error) throw Error(error.message());
    std::ifstream file(path_, std::ios::binary);
    if (!file) throw Error("it cannot be opened");
    const DirectoryPlace place = find_directory(file, file_size);
    require(place.size <= place.end && place.offset <= place.end - place.size);
    const std::uint64_t start = place.end - place.size;
    directory_ = bytes_at(file, start, place.size);
    entries_.reserve(directory_.size() / kDirectoryHeaderSize);
    for (std::string_view rest = directory_; !rest.empty();) {
        Entry entry = take_entry(rest);
        // A reader may trust the sizes: deflate shrinks nothing more than this.
        constexpr std::uint64_t kBestRatio = 1032;
        require(entry.header <= place.offset && entry.packed_size <= place.offset - entry.header);
        require(entry.deflated ? entry.size / kBestRatio <= entry.packed_size : entry.size == entry.packed_size);
        entry.header += start - place.offset;
        if (!entry.name.ends_with('/')) entries_.push_back(entry);
    }
    if (!std::ranges::is_sorted(entries_, {}, &Entry::name)) std::ranges::sort(entries_, {}, &Entry::name);
}

std::span<const Entry> Archive::entries(std::string_view from) const {
    return {std::ranges::lower_bound(entries_, from, {}, &Entry::name), entries_.end()};
}

const Entry* Archive::find(std::string_view name) const {
    const std::span<const Entry> rest = entries(name);
    return !rest.empty() && rest.front().name == name ? &rest.front() : nullptr;
}

struct File::Inflater {
    Inflater() {
        if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    }
    Inflater(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream); }

    z_stream stream{};
    std::array<char, 1 << 14> input{};
};

File::File(const Archive& archive, const Entry& entry)
    : archive_(archive.path(), std::ios::binary),
      size_(entry.size),
      packed_size_(entry.packed_size),
      inflater_(entry.deflated ? std::make_unique<Inflater>() : nullptr) {
    const std::string header = bytes_at(archive_, entry.header, kLocalHeaderSize);
    require(header.starts_with(kLocalHeader));
    start_ = entry.header + kLocalHeaderSize + get<2>(header, 26) + get<2>(header, 28);
    seek_packed(0);
}

File::~File() = default;

void File::seek_packed(std::uint64_t position) {
    archive_.clear();
    archive_.seekg(static_cast<std::streamoff>(start_ + position));
    packed_position_ = position_ = position;
}

bool File::seek(std::uint64_t position) {
    if (position > size_) return false;
    if (!inflater_) {
        if (position != position_) seek_packed(position);
        return true;
    }
    if (position < position_) {
        seek_packed(0);
        inflateReset(&inflater_->stream);
        inflater_->stream.avail_in = 0;
    }
    std::array<char, 1 << 14> skipped;
    while (position_ < position) {
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(skipped.size(), position - position_));
        if (read({skipped.data(), count}) == 0) return false;
    }
    return true;
}

std::size_t File::read(std::span<char> into) {
    into = into.first(std::min<std::uint64_t>(into.size(), size_ - position_));
    const std::size_t count = inflater_ ? read_deflated(into) : read_packed(into);
    position_ += count;
    return count;
}

std::size_t File::read_packed(std::span<char> into) {
    const auto wanted = std::min<std::uint64_t>(into.size(), packed_size_ - packed_position_);
    const auto count =
        static_cast<std::size_t>(archive_.read(into.data(), static_cast<std::streamsize>(wanted)).gcount());
    packed_position_ += count;
    return count;
}

std::size_t File::read_deflated(std::span<char> into) {
    constexpr std::size_t kMostAtOnce = 1 << 30;
    z_stream& stream = inflater_->stream;
    std::size_t count = 0;
    for (int status = Z_OK; status == Z_OK && count < into.size();) {
        if (stream.avail_in == 0) {
            stream.next_in = reinterpret_cast<Bytef*>(inflater_->input.data());
            stream.avail_in = static_cast<uInt>(read_packed(inflater_->input));
        }
        const std::size_t room = std::min(into.size() - count, kMostAtOnce);
        stream.next_out = reinterpret_cast<Bytef*>(into.data() + count);
        stream.avail_out = static_cast<uInt>(room);
        status = inflate(&stream, Z_NO_FLUSH);
        count += room - stream.avail_out;
    }
    return count;
}

}  // namespace ssf::zip
