#pragma once

// A packed game is a player with an image after it. A mark in the player's own data says where that starts, so more
// may follow, such as a signature.

#include <cstdint>
#include <string>
#include <string_view>

namespace ssf {

// Both are 0 in a player that has not been packed.
struct ImagePlace {
    std::uint64_t offset = 0, size = 0;
};

// By the running program's mark.
ImagePlace own_image_place();

// These two take all of a program's file. They throw ImageError unless it is a player of this version.
ImagePlace image_place_in(std::string_view program);
void append_image(std::string& program, std::string_view image);

}  // namespace ssf
