#pragma once

#include <ssf/game.h>

#include "runtime/sdl/ui/text_field.h"

namespace ssf::sdl {

// The line that the player types at the prompt or at `ask`, and its hints.
class Typing {
public:
    explicit Typing(Game& game);
    Typing(const Typing&) = delete;

    // Called at each new pause. `asked` is the pause that will take the line: this one, the next, or none.
    void follow(const Pause* asked);
    void use_hint(const std::string& hint);

    // Nothing while no line is wanted.
    const std::optional<Pause>& asked() const { return asked_; }
    // The last line, if the story did not take it.
    const std::optional<std::string>& refused() const { return refused_; }
    TextField& field() { return field_; }

    // Gets the story to where it takes the line, if it can at once; and the same as a click.
    std::function<bool()> reach_prompt;
    Action click;

private:
    void submit();

    Game& game_;
    TextField field_;
    std::optional<Pause> asked_;
    std::size_t next_hint_ = 0;
    std::optional<std::string> refused_;
};

}  // namespace ssf::sdl
