#include "runtime/core/saves/archive.h"

#include <ssf/text.h>

#include <bit>
#include <cmath>

#include "runtime/core/machine/stored.h"
#include "runtime/core/machine/words.h"
#include "runtime/value/hash.h"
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
    file.reserve(file.size() + kVersionBytes + kLengthBytes + contents.size() + kChecksumBytes);
    append_fixed(file, kind.version, kVersionBytes);
    append_fixed(file, contents.size(), kLengthBytes);
    file += contents;
    append_fixed(file, hash_bytes(file), kChecksumBytes);
    return file;
}

Unsealed unseal(const FileKind& kind, std::string_view file) {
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
    return {static_cast<std::uint32_t>(version), file.substr(head, end - head)};
}

void Archive::require(bool holds) {
    if (!holds) throw SaveError("is damaged: its contents make no sense");
}

void Archive::splice(std::string_view written) {
    if (written.empty()) return;
    out_ += written;
    forget_keys();
}

void Archive::forget_keys() {
    // No key that belongs in a place is equal to these.
    for (abi::Word place = 0; place < kRecent; ++place) recent_[place] = place + 1;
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
    value = std::bit_cast<double>(fixed(std::bit_cast<std::uint64_t>(value), sizeof value));
    require(!reading_ || std::isfinite(value));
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

void Archive::stored(Stored& value, std::size_t depth) {
    require(depth <= kDeepestText + 1);
    number(value.tag, Stored::kLastTag);
    Fields fields(*this);
    // A float is held as its bits. Whether the parts suit the tag is for restore() to say.
    fields.integer(0, value.scalar.i, INT64_MIN, INT64_MAX);
    if (fields.has(1, !value.text.empty())) bytes(value.text);
    require(!reading_ || is_utf8(Text{value.text}.plain()));
    fields.list(2, value.children, [&](Stored& child) { stored(child, depth + 1); });
    fields.end();
}

std::uint64_t Archive::fixed(std::uint64_t value, std::size_t bytes) {
    if (reading_) return read_fixed(take(bytes));
    append_fixed(out_, value, bytes);
    return value;
}

Archive::Fields::Fields(Archive& archive)
    : archive_(archive), start_(archive.out_.size()), tags_(archive.reading_ ? archive.varint(0, UINT64_MAX) : 0) {}

// The set of tags comes first, but is known only now.
void Archive::Fields::end() {
    if (archive_.reading_) return require(tags_ == 0);
    std::string& out = archive_.out_;
    const std::size_t end = out.size();
    archive_.varint(tags_, UINT64_MAX);
    const std::string tags = out.substr(end);
    out.resize(end);
    out.insert(start_, tags);
}

bool Archive::Fields::has(unsigned tag, bool wanted) {
    const std::uint64_t bit = std::uint64_t{1} << tag;
    const bool present = archive_.reading_ ? (tags_ & bit) != 0 : wanted;
    if (present) tags_ ^= bit;
    return present;
}

void Archive::Fields::text(unsigned tag, std::string& value) {
    if (has(tag, !value.empty())) archive_.text(value);
}

void Archive::Fields::key(unsigned tag, abi::Word& value) {
    if (has(tag, value != 0)) archive_.key(value);
}

void Archive::Fields::real(unsigned tag, double& value, double usual) {
    if (!has(tag, value != usual)) return void(value = usual);
    archive_.real(value);
}

void Archive::Fields::integer(unsigned tag, std::int64_t& value, std::int64_t least, std::int64_t most,
                              std::int64_t usual) {
    if (!has(tag, value != usual)) return void(value = usual);
    archive_.integer(value);
    require(!archive_.reading_ || (value >= least && value <= most));
}

void Archive::Fields::number(unsigned tag, abi::Word& value, abi::Word usual) {
    if (!has(tag, value != usual)) return void(value = usual);
    archive_.number(value);
}

}  // namespace ssf::core
