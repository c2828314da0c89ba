#include "compiler/driver/commands/story_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "runtime/value/unicode.h"

namespace ssf::driver {

std::string title_from(const std::string& folder_name) {
    std::string title = is_utf8(folder_name) ? folder_name : "";
    const auto is_break = [](char byte) { return byte == ';' || byte == '_' || (byte >= 0 && byte < ' '); };
    std::ranges::replace_if(title, is_break, ' ');
    title = trim(title);
    if (title.empty()) return "Untitled";
    if (title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return title;
}

std::string new_story_id(const std::string& folder_name) {
    constexpr std::size_t kLongestName = 32;
    std::string name;
    for (const char byte : folder_name.substr(0, kLongestName)) {
        const bool plain = (byte >= '0' && byte <= '9') || ((byte | 32) >= 'a' && (byte | 32) <= 'z');
        if (plain || (!name.empty() && name.back() != '-')) name += plain ? static_cast<char>(byte | 32) : '-';
    }
    if (!name.empty() && name.back() != '-') name += '-';
    std::random_device random;
    return fmt::format("{}{:08x}{:04x}", name, random(), random() & 0xFFFFU);
}

}  // namespace ssf::driver
