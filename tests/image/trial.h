#pragma once

#include <string_view>

namespace ssf::testing {

// Puts a right head and checksum on any bytes, and plays, saves and loads whatever the reader takes for a story.
// Returns whether it took them.
bool try_image_contents(std::string_view contents);

}  // namespace ssf::testing
