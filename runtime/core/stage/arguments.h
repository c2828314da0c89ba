#pragma once

#include "runtime/core/stage/commands.h"

// One struct for each command in stdlib/stage.ssf, with a member for each parameter: see declarations.cmake.
// One whose default is `none` gives a std::optional.
namespace ssf::core::commands::args {
using int_type = std::int64_t;
using float_type = double;
using bool_type = bool;
using string_type = std::string_view;
using image_type = std::string_view;
using audio_type = std::string_view;
using text_type = Box;
using sprite_type = string_type;
using new_sprite_type = string_type;
using ease_type = string_type;
using text_mode_type = string_type;
using anchor_type = string_type;
using fit_type = string_type;
using blend_type = string_type;
using color_type = string_type;
using video_type = image_type;
using map_name_type = string_type;
using map_object_type = string_type;
using map_place_type = string_type;
using solidity_type = bool_type;
using visibility_type = bool_type;
using duration_type = int_type;
#include "declarations.inc"
}  // namespace ssf::core::commands::args
