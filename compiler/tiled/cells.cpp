#include "compiler/tiled/cells.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>

namespace ssf::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t kCellBytes = 4;

bool is_blank(char one) { return one == ' ' || one == '\n' || one == '\r' || one == '\t'; }

Fault wrong_count(const Element& data, bool more, std::size_t count) {
    return damaged(data.span, fmt::format("this layer has {} tiles than its {} cells", more ? "more" : "fewer", count));
}

std::vector<std::uint32_t> from_csv(const Element& data, std::size_t count) {
    std::vector<std::uint32_t> cells;
    cells.reserve(count);
    const char* at = data.content.data();
    const char* end = at + data.content.size();
    for (;;) {
        while (at != end && (*at == ',' || is_blank(*at))) ++at;
        if (at == end) break;
        if (cells.size() == count) throw wrong_count(data, true, count);
        const auto read = std::from_chars(at, end, cells.emplace_back());
        if (read.ec != std::errc())
            throw damaged(data.span, fmt::format("entry {} of this layer is not a tile's number", cells.size()));
        at = read.ptr;
    }
    if (cells.size() < count) throw wrong_count(data, false, count);
    return cells;
}

Bytes from_base64(const Element& data) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    bytes.reserve(data.content.size() / 4 * 3);
    unsigned bits = 0, held = 0;
    for (const char one : data.content) {
        if (is_blank(one) || one == '=') continue;
        const std::size_t digit = kDigits.find(one);
        if (digit == std::string_view::npos) throw damaged(data.span, "this layer's tiles are not in Base64");
        bits = bits << 6U | static_cast<unsigned>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<unsigned char>(bits >> held));
    }
    return bytes;
}

// At most `room` bytes of it.
Bytes unpack(const Element& data, Bytes packed, std::size_t room) {
    const std::string method = data.text("compression");
    if (method.empty()) return packed;
    Bytes bytes(room);
    std::size_t size = room;
    bool is_sound = false;
    if (method == "zlib" || method == "gzip") {
        constexpr int kEitherHeader = 32;
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        stream.next_out = bytes.data();
        stream.avail_out = static_cast<uInt>(room);
        is_sound = inflateInit2(&stream, MAX_WBITS + kEitherHeader) == Z_OK &&
                   (inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0);
        size -= stream.avail_out;
        inflateEnd(&stream);
    } else if (method == "zstd") {
        const std::size_t result = ZSTD_decompress(bytes.data(), room, packed.data(), packed.size());
        if (ZSTD_isError(result) == 0) size = result;
        is_sound = ZSTD_isError(result) == 0 || ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    } else {
        throw unsupported(data.span_of("compression"), fmt::format("layers compressed with `{}`", method),
                          "choose another Tile Layer Format in the map's properties");
    }
    if (!is_sound) throw damaged(data.span, fmt::format("this layer's {} data is damaged", method));
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::vector<std::uint32_t> decode_cells(const Element& data, std::size_t count) {
    const std::string encoding = data.text("encoding", "csv");
    if (encoding == "csv") return from_csv(data, count);
    if (encoding != "base64") {
        throw unsupported(data.span_of("encoding"), fmt::format("layers encoded as `{}`", encoding),
                          "choose another Tile Layer Format in the map's properties");
    }
    const std::size_t size = count * kCellBytes;
    const Bytes bytes = unpack(data, from_base64(data), size + 1);
    if (bytes.size() != size) throw wrong_count(data, bytes.size() > size, count);
    std::vector<std::uint32_t> cells(count);
    for (std::size_t at = 0; at < size; ++at)
        cells[at / kCellBytes] |= static_cast<std::uint32_t>(bytes[at]) << (at % kCellBytes * 8);
    return cells;
}

}  // namespace ssf::tiled
