#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/media/asset_files.h"
#include "runtime/sdl/settings.h"

namespace ssf::sdl {

// The keys of theme.json; stdlib/theme.json has their defaults. Lengths are in the canvas's units.
struct Theme {
    struct Colors {
        Color text, muted, accent, on_accent, box, panel, button, border, backdrop, letterbox;
    } colors;
    struct Families {
        std::string text, menus, heading;
    } fonts;
    struct Prose {
        float size = 0, line_height = 0;
    } text;
    struct Box {
        std::string image;
        float slice = 0, width = 0, height = 0, padding = 0, radius = 0;
    } box;
    struct Button {
        std::string image, hover_image, sound;
        float slice = 0, radius = 0;
    } button;
    struct Title {
        std::string background, logo, subtitle, music;
        bool centered = false;
        float shade = 0;
    } title;
    Settings defaults;  // For a player who has changed none.
    bool high_contrast = false;

    // A character's colour, moved towards the text's if it would be hard to read on a panel.
    Color speaker_color(std::string_view written) const;
    // White and yellow on black, with no images behind text.
    void raise_contrast();
};

Theme default_theme();

// Applies the keys of a theme file that are right, and returns a message for each of the rest.
std::vector<std::string> apply_theme(std::string_view json, const std::string& name, const AssetFiles& files,
                                     Theme& theme);

}  // namespace ssf::sdl
