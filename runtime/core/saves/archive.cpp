#include "runtime/core/saves/archive.h"

#include <bit>
#include <cmath>

#include "runtime/core/machine/stored.h"
#include "runtime/value/hash.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::core {
namespace {

constexpr std::size_t kVersionBytes = 4, kLengthBytes = 8, kChecksumBytes = 8;

void append_fixed(std::string& out, std::uint64_t value, std::size_t bytes) {
    while (bytes > 0) out += static_cast<char>(value >> 8 * --bytes);
}

std::uint64_t read_fixed(std::string_view bytes) {
    std::uint64_t value = 0;
    for (const char byte : bytes) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

}  // namespace

std::string seal(const FileKind& kind, std::string_view contents) {
    std::string file(kind.magic);
    append_fixed(file, kind.version, kVersionBytes);
    append_fixed(file, contents.size(), kLengthBytes);
    file += contents;
    append_fixed(file, hash_bytes(file), kChecksumBytes);
    return file;
}

std::string_view unseal(const FileKind& kind, std::string_view file) {
    const std::size_t head = kind.magic.size() + kVersionBytes + kLengthBytes;
    if (file.empty()) throw SaveError("is empty");
    if (!kind.magic.starts_with(file.substr(0, kind.magic.size()))) throw SaveError("is not " + std::string(kind.noun));
    if (file.size() < head + kChecksumBytes) throw SaveError("is damaged: it is cut short");
    const std::uint64_t version = read_fixed(file.substr(kind.magic.size(), kVersionBytes));
    // Before anything else, since a later format may be laid out in another way.
    if (version > kind.version) {
        throw NewerFile("was written by a newer version of the game (format " + std::to_string(version) +
                        "; this one reads up to " + std::to_string(kind.version) + ')');
    }
    const std::size_t end = file.size() - kChecksumBytes;
    const std::uint64_t length = read_fixed(file.substr(head - kLengthBytes, kLengthBytes));
    if (length > end - head) throw SaveError("is damaged: it is cut short");
    if (length < end - head || version == 0 || read_fixed(file.substr(end)) != hash_bytes(file.substr(0, end))) {
        throw SaveError("is damaged: its checksum is wrong");
    }
    return file.substr(head, end - head);
}

void Archive::require(bool holds) {
    if (!holds) throw SaveError("is damaged: its contents make no sense");
}

std::string_view Archive::take(std::size_t count) {
    require(count <= in_.size());
    const std::string_view taken = in_.substr(0, count);
    in_.remove_prefix(count);
    return taken;
}

std::uint64_t Archive::varint(std::uint64_t value, std::uint64_t most) {
    if (!reading_) {
        std::uint64_t rest = value;
        for (; rest >= 0x80; rest >>= 7U) out_ += static_cast<char>(rest | 0x80U);
        out_ += static_cast<char>(rest);
        return value;
    }
    value = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
        require(shift < 64);
        byte = static_cast<unsigned char>(take(1)[0]);
        value |= std::uint64_t{byte & 0x7FU} << shift;
    }
    require(value <= most);
    return value;
}

void Archive::integer(std::int64_t& value) {
    std::uint64_t folded = static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63);
    number(folded);
    value = static_cast<std::int64_t>(folded >> 1U ^ (0 - (folded & 1U)));
}

void Archive::real(double& value) {
    if (!reading_) return append_fixed(out_, std::bit_cast<std::uint64_t>(value), sizeof value);
    value = std::bit_cast<double>(read_fixed(take(sizeof value)));
    require(std::isfinite(value));
}

// The first byte is a place in `recent_`, or kRecent before a key that starts low, or the key's own first byte.
void Archive::key(abi::Word& value) {
    if (reading_) {
        const auto first = static_cast<abi::Word>(read_fixed(take(1)));
        value = first < kRecent    ? recent_[first]
                : first == kRecent ? static_cast<abi::Word>(read_fixed(take(4)))
                                   : first << 24U | static_cast<abi::Word>(read_fixed(take(3)));
    } else if (recent_[value % kRecent] == value) {
        out_ += static_cast<char>(value % kRecent);
    } else {
        if (value >> 24U <= kRecent) out_ += static_cast<char>(kRecent);
        append_fixed(out_, value, 4);
    }
    recent_[value % kRecent] = value;
}

void Archive::bytes(std::string& value) {
    const auto size = static_cast<std::size_t>(varint(value.size(), in_.size()));
    if (reading_) {
        value = take(size);
    } else {
        out_ += value;
    }
}

void Archive::text(std::string& value) {
    bytes(value);
    require(!reading_ || is_utf8(value));
}

void Archive::stored(Stored& value) {
    using Tag = Stored::Tag;
    Tag tag = value.tag == Tag::message ? Tag::words : value.tag;
    std::string printed = tag == Tag::words ? std::string() : value.text;
    if (tag == Tag::integer) append_int(printed, value.scalar.i);
    if (tag == Tag::real) append_float(printed, value.scalar.f);
    if (tag == Tag::boolean) printed = bool_text(value.scalar.i != 0);
    number(tag, Tag::audio);
    text(printed);
    if (!reading_) return;
    value = {};
    if (tag == Tag::integer) {
        if (const auto whole = parse_int(printed)) value = {tag, {.i = *whole}};
    } else if (tag == Tag::real) {
        if (const auto fraction = parse_float(printed)) value = {tag, {.f = *fraction}};
    } else if (tag == Tag::boolean) {
        if (const auto flag = parse_bool(printed)) value = {tag, {.i = *flag ? 1 : 0}};
    } else {
        value = {tag, {}, std::move(printed)};
    }
}

}  // namespace ssf::core
