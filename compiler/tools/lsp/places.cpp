#include "compiler/tools/lsp/places.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace ssf::lsp {
namespace {

constexpr std::string_view kFileScheme = "file://";

char to_small_letter(char byte) { return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte; }

// The UTF-16 units of the character that this byte starts.
std::uint32_t units_of(char byte) {
    if (!starts_character(byte)) return 0;
    return static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

}  // namespace

Position position_of(const Source& source, std::uint32_t offset) {
    const std::uint32_t line = source.line_of(offset);
    Position position{line - 1, 0};
    for (std::uint32_t at = source.line_start(line); at < offset; ++at)
        position.character += units_of(source.text()[at]);
    return position;
}

std::uint32_t offset_of(const Source& source, Position position) {
    if (position.line >= source.line_count()) return static_cast<std::uint32_t>(source.text().size());
    std::uint32_t offset = source.line_start(position.line + 1);
    std::uint32_t units = 0;
    for (const char byte : source.line_text(position.line + 1)) {
        units += units_of(byte);
        if (units > position.character) break;
        ++offset;
    }
    return offset;
}

std::string uri_of(const std::filesystem::path& path) {
    static constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    const std::string text = path.generic_string();
    std::string uri(kFileScheme);
    if (!text.starts_with('/')) uri += '/';  // Before a drive letter.
    for (const char byte : text) {
        const bool plain = kPlain.find(byte) != std::string_view::npos;
        uri += plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

std::optional<std::filesystem::path> path_of(std::string_view uri) {
    const auto skip = [&](std::string_view start) {
        const bool found = std::ranges::equal(uri.substr(0, start.size()), start, {}, to_small_letter);
        // Its last `/` starts the path.
        if (found) uri.remove_prefix(start.size() - 1);
        return found;
    };
    if (!skip("file://localhost/") && !skip("file:///") && !skip("file:/")) return {};
    std::string text;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        text += escaped ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    if (text.size() > 2 && text[2] == ':' && std::filesystem::path(text.substr(1)).has_root_name())
        text = to_small_letter(text[1]) + text.substr(2);
    return std::filesystem::path(text).lexically_normal();
}

std::string normal_uri(std::string_view uri) {
    const auto path = path_of(uri);
    return path ? uri_of(*path) : std::string(uri);
}

}  // namespace ssf::lsp
