#pragma once

// Going on from a pause that needs a decision.

#include <string>
#include <vector>

#include "runtime/core/machine/context.h"
#include "runtime/core/machine/stored.h"

namespace ssf::core {

struct Press;

// Where on a map a decision was made, and with which of a group's members.
struct Spot {
    std::optional<Cell> cell{};  // If absent, wherever the player stands.
    std::string member{};        // If empty, the nearest.
};

// A decision, in the terms of the compiled story.
struct Answer {
    enum class Kind : std::uint8_t {
        option,   // `index` is among all of the choice's options.
        timeout,  //
        typed,    // For `ask`, `text`. At the prompt, `index` is the pattern, or kNone for `unmatched`.
        result,   // `text` is the value as literal() prints it.
        action,   // `index` is run, and the pause comes again.
        press,    // `index` is an option of Press::presses, and `text` the value of a slider or a field.
    };
    Kind kind = Kind::option;
    Word index = kNone;
    std::string text{};
    std::vector<match::Capture> captures{};
    // For an option in a `for`: the values of its loops, and how many with the same come before it.
    std::shared_ptr<const Stored> values{};
    Word twin = 0;
    std::shared_ptr<const Press> press{};
    std::shared_ptr<const Spot> spot{};
};

// Puts the answer where the main task will find it. False, with nothing changed, if it does not fit the pause.
bool take_answer(Context& context, const Answer& answer);
// Makes the pause come again when the next frame to be pushed has left.
void interrupt(Context& context);

}  // namespace ssf::core
