#include "compiler/tools/lsp/places.h"

#include <fmt/core.h>

#include <charconv>

namespace ssf::lsp {
namespace {

constexpr std::string_view kFileScheme = "file://";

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
    if (!uri.starts_with("file:/")) return {};
    uri.remove_prefix(uri.starts_with("file:///") ? kFileScheme.size() : kFileScheme.find('/'));
    std::string text;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        text += escaped ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    const std::filesystem::path with_drive = text.substr(1);
    return (with_drive.has_root_name() ? with_drive : std::filesystem::path(text)).lexically_normal();
}

}  // namespace ssf::lsp
