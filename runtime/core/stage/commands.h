#pragma once

// The built-in commands: what each does to a stage. stdlib/stage.ssf declares them.

#include <ssf/stage.h>

#include <array>
#include <optional>
#include <string_view>

#include "runtime/core/stage/call.h"
#include "runtime/value/easing.h"

namespace ssf::core {

// What a command asks of the screen and the speakers, beyond the stage that it leaves.
struct Cue {
    std::int64_t ms = 0;
    Ease ease = Ease::in_out;
    bool relative = false;  // It adds to a move that is under way, instead of taking it over.
    MotionKey motion;
    bool arrives = true;
    std::array<double, 2> from{};  // Where a motion starts.
    std::optional<Sound> sound;
    std::optional<std::string> stop_channel;
    std::int64_t stop_ms = 0;          // How long what is stopped takes to fade out.
    std::string_view gallery_picture;  // One that has now been seen.
    bool standing_text = false;        // It was set.
    std::optional<Box> notice;
    std::string achievement;                                // With its name in `notice`.
    std::optional<std::pair<std::string_view, Box>> words;  // Of a sprite.
    std::string_view video;
    struct Subtitle {
        std::int64_t from_ms, to_ms;
        Box words;
    };
    std::optional<Subtitle> subtitle;
    bool unrushable = false;
    // A `map_walk`, in the terms of MapGrid. `who` is kNone for the player.
    struct Walk {
        Word who = kNone;
        Word from = 0, to = 0;
        Word along = kNone;  // The object whose route is followed.
    };
    std::optional<Walk> walk;
    std::optional<std::int64_t> own_ms;  // How long it takes, where the story has not said.
    std::int64_t steps = 0;              // Its work, beyond what any command does.
};

// How a `with` ends.
struct Dissolve {
    std::int64_t ms = 0;
    std::string_view mask, by;
};

// What a handler changes.
struct StageEdit {
    const Program& program;
    Stage& stage;
    State* state;  // Null for the copy of the stage that is on screen.
    Cue& cue;
    SpriteEdit sprites;
};

// Null for an unknown name. A handler throws StoryError past a limit.
Handler find_handler(std::string_view name);

std::int64_t clamp_ms(std::int64_t ms);

}  // namespace ssf::core
