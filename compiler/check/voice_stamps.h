#pragma once

// The names that `ssfc strings --stamp-voices` gives to recordings, such as "voice/anna/3fa9c2d1".

#include <string_view>

namespace ssf {

inline constexpr std::string_view kStampFolder = "voice/";
inline constexpr std::size_t kStampDigits = 8;

constexpr bool is_stamped_voice(std::string_view name) {
    const std::string_view digits = name.substr(name.rfind('/') + 1);
    return name.starts_with(kStampFolder) && digits.size() == kStampDigits &&
           digits.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace ssf
