#pragma once

#include <string_view>

namespace ssf::sdl {

// The orientation that a JPEG, PNG, WebP or TIFF file records, from 1 to 8 as EXIF numbers them. 1 if it has none.
int recorded_orientation(std::string_view file);

}  // namespace ssf::sdl
