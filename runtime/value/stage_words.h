#pragma once

// The words and image names that the compiler checks and the stage acts on.

#include <array>
#include <string_view>

namespace ssf {

// What the image of a layered character starts with. Its name follows, then ` SLOT=ATTRIBUTE` for each slot given.
inline constexpr char kFigureMark = '@';
inline constexpr std::string_view kNoAttribute = "none";
inline constexpr std::string_view kVideoFolder = "video/";
// The image of the sprite that shows a map is this and the map's name.
inline constexpr std::string_view kMapFolder = "maps/";
// The sprite that `tile_map` makes.
inline constexpr std::string_view kMapSprite = "map";
// In `map_walk` and `map_object`.
inline constexpr std::string_view kPlayer = "player";
inline constexpr auto kPictureExtensions =
    std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif"});

constexpr bool is_figure(std::string_view image) { return image.starts_with(kFigureMark); }
constexpr bool is_video(std::string_view image) { return image.starts_with(kVideoFolder); }
constexpr bool is_map(std::string_view image) { return image.starts_with(kMapFolder); }
constexpr bool is_folder(std::string_view image) { return image.ends_with('/'); }
constexpr std::string_view figure_name(std::string_view image) { return image.substr(1, image.find(' ') - 1); }

// Row by row.
inline constexpr auto kAnchors = std::to_array<std::string_view>(
    {"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"});
inline constexpr auto kFitNames = std::to_array<std::string_view>({"natural", "cover", "contain", "fill"});
inline constexpr auto kBlendNames = std::to_array<std::string_view>({"normal", "add"});
inline constexpr auto kTransitions = std::to_array<std::string_view>(
    {"dissolve", "wipe_left", "wipe_right", "wipe_up", "wipe_down", "slide_left", "slide_right", "slide_up",
     "slide_down", "blinds", "iris_open", "iris_close", "pixellate"});

}  // namespace ssf
