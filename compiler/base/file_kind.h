#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace ssf {

enum class Medium : std::uint8_t { none, picture, sound, font, video };

// What a file is, by its bytes.
struct FileKind {
    std::string_view what;         // It follows "is", as in "an AVIF picture".
    Medium medium = Medium::none;  // What the player can use it as.
    std::string_view remedy = {};  // Empty if that is to convert it.
    std::int64_t ms = 0;           // A video's length.

    bool operator==(const FileKind&) const = default;
};

// Also what is not a plain file.
inline constexpr FileKind kAbsentFile{"missing"};

// Whether its extension is that of a picture, a sound, a font or a video that the player can use.
bool is_named_as_medium(const std::filesystem::path& path);

// Reads only headers, which for a video are each frame's.
FileKind kind_of_file(const std::filesystem::path& path);

}  // namespace ssf
