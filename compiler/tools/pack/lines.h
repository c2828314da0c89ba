#pragma once

#include <sstream>
#include <string>
#include <vector>

namespace ssf::pack {

// What a program printed, in pieces.
inline std::vector<std::string> split(const std::string& text, char separator = '\n') {
    std::istringstream stream(text);
    std::vector<std::string> pieces;
    for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(piece);
    return pieces;
}

}  // namespace ssf::pack
