#pragma once

// What a file's header says. Each is 0 if the file does not tell.

#include <cstdint>
#include <filesystem>

namespace ssf {

struct PictureSize {
    std::uint32_t width = 0, height = 0;
};

PictureSize picture_size(const std::filesystem::path& path);
std::uint32_t sample_rate(const std::filesystem::path& path);

}  // namespace ssf
