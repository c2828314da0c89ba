#pragma once

// Our strings are UTF-8, which std::filesystem does not take a plain string to be on every system.

#include <filesystem>
#include <string>
#include <string_view>

namespace ssf {

inline std::filesystem::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

inline std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

}  // namespace ssf
