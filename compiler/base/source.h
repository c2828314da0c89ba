#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// The text of one file, without its BOM. Line ends stay as they were saved.
class Source {
public:
    Source(std::string path, std::string name, std::string text);

    // As the user spelled it: for diagnostics.
    const std::string& path() const { return path_; }
    // Relative to the story, with `/`: for anything that ends up in a game.
    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }

    // Lines and columns count from 1, and columns count characters.
    std::uint32_t line_of(std::uint32_t offset) const;
    std::uint32_t column_of(std::uint32_t offset) const;
    std::uint32_t line_count() const { return static_cast<std::uint32_t>(line_starts_.size()); }
    std::uint32_t line_start(std::uint32_t line) const { return line_starts_[line - 1]; }
    std::string_view line_text(std::uint32_t line) const;

private:
    std::uint32_t characters_before(std::size_t offset) const;

    std::string path_;
    std::string name_;
    std::string text_;
    std::vector<std::uint32_t> line_starts_;
    // The characters before each stride of bytes, if some line is long: a column is then found without reading it all.
    std::vector<std::uint32_t> strides_;
};

// A range of bytes. It points at its file, so a parsed file stays valid while others are edited.
struct Span {
    const Source* source = nullptr;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    std::string_view text() const { return source->text().substr(begin, end - begin); }
    std::uint32_t line() const { return source->line_of(begin); }
    bool operator==(const Span&) const = default;
};

inline bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

}  // namespace ssf
