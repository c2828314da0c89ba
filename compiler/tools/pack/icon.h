#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace ssf::pack {

// A picture as a square PNG of each size, fitted and centred. Throws std::runtime_error if it cannot be read.
std::vector<std::string> square_icons(const std::filesystem::path& picture, std::span<const int> sizes);

}  // namespace ssf::pack
