#pragma once

#include <ssf/game.h>

#include <string>
#include <vector>

#include "runtime/sdl/text/fonts.h"
#include "runtime/sdl/text/layout.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {

// Mounts `--assets`, else what lies beside the program. Returns a message if it cannot be read.
std::optional<std::string> mount_assets(AssetFiles& files, const std::string& flag, const std::string& program);

// The default theme, under the manifest's font, under theme.json, under the language's font and theme.json.
Theme load_theme(const AssetFiles& files, const Game& game, std::vector<std::string>& problems);

// Reports each font of the theme's that cannot be used.
void expect_fonts(const Theme& theme, Fonts& fonts);

// Where the story's text goes on a canvas.
struct StoryLayout {
    StoryLayout(const Theme& theme, const Rect& canvas, float text_scale);

    TextStyle prose, page_prose, option, speaker;
    Rect room;  // Above the quick menu, and as wide as the box.
    Rect box, page;
    float padding = 0;
    float option_width = 0;

    static constexpr float kVerticalPadding = 24;
    static constexpr float kOptionSides = 52;
    static constexpr float kPlateSides = 18;
    static constexpr float kPopupMargin = 40;

    float option_text_width() const { return option_width - 2 * kOptionSides; }
    // The plate with the speaker's name starts this far in, so that the name stands above the text.
    float plate_indent() const { return std::max(padding - kPlateSides, 0.0F); }
    float speaker_width() const { return std::max(box.w - 2 * (plate_indent() + kPlateSides), 100.0F); }
    // The most that a pop-up in that room can hold.
    static Rect popup_text(const Rect& room) {
        return room.centred(std::min(room.w, 760.0F), room.h).inset(kPopupMargin, kPopupMargin);
    }
    Rect inside(const Rect& frame) const { return frame.inset(padding, kVerticalPadding); }
};

}  // namespace ssf::sdl
