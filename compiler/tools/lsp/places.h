#pragma once

// Places as the protocol writes them.

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/base/source.h"

namespace ssf::lsp {

// Both count from 0, and `character` counts UTF-16 units.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;

    auto operator<=>(const Position&) const = default;
};

struct Range {
    Position start, end;

    auto operator<=>(const Range&) const = default;
};

struct Location {
    std::string uri;
    Range range;

    auto operator<=>(const Location&) const = default;
};

Position position_of(const Source& source, std::uint32_t offset);
// A position past the end of its line, or of the file, means that end.
std::uint32_t offset_of(const Source& source, Position position);

// Whether a cursor is in `span` or at one of its ends.
inline bool touches(Span span, Span cursor) {
    return span.source == cursor.source && span.begin <= cursor.begin && cursor.begin <= span.end;
}

std::string uri_of(const std::filesystem::path& path);
// Nothing unless it is a `file:` URI.
std::optional<std::filesystem::path> path_of(std::string_view uri);
// The same for every spelling of one file: clients differ in what they escape, and in the case of a drive letter.
std::string normal_uri(std::string_view uri);

}  // namespace ssf::lsp
