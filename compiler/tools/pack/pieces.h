#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace ssf::pack {

// A separator at the very end starts no further piece.
inline std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        pieces.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), pieces.back().size() + separator.size()));
    }
    return pieces;
}

}  // namespace ssf::pack
