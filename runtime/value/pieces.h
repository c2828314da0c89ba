#pragma once

#include <algorithm>
#include <string_view>

namespace ssf {

// Removes from `text` all up to the first separator, or to its end, and returns that without the separator.
constexpr std::string_view take_piece(std::string_view& text, char separator) {
    const std::string_view piece = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), piece.size() + 1));
    return piece;
}

}  // namespace ssf
