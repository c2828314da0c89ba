#pragma once

// The built-in commands: what each does to a stage. stdlib/stage.ssf declares them.

#include <ssf/stage.h>

#include <array>
#include <optional>
#include <string_view>

#include "runtime/core/machine/operands.h"
#include "runtime/value/easing.h"

namespace ssf::core {

// A command as it runs. Arguments are asked for by the parameter's position.
struct Call {
    Word command;
    const Operands& operands;
    Word first;  // The operand of its first argument.
    std::int64_t ms = 0;

    // The operand, or kNone if the argument was left out.
    Word find(Word parameter) const;
    bool given(Word parameter) const { return find(parameter) != kNone; }
    std::int64_t integer(Word parameter, std::int64_t otherwise = 0) const;
    double real(Word parameter, double otherwise = 0) const;
    std::string_view chars(Word parameter, std::string_view otherwise = {}) const;
};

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
};

struct Target {
    Stage& stage;
    State* state;  // Null for the copy of the stage that is on screen.
    Cue& cue;
};

// Null for an unknown name. A handler throws StoryError past a limit.
Handler find_handler(std::string_view name);

std::int64_t clamp_ms(std::int64_t ms);

}  // namespace ssf::core
