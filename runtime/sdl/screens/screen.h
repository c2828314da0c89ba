#pragma once

#include <ssf/stage.h>

#include <cstdint>

#include "runtime/sdl/ui/text_field.h"
#include "runtime/sdl/ui/ui.h"

namespace ssf::sdl {

class Shell;

// One layer of the window. The title or the story is at the bottom, and only the top one takes input.
class Screen {
public:
    explicit Screen(Shell& shell) : shell_(shell) {}
    Screen(const Screen&) = delete;
    virtual ~Screen() = default;

    virtual void draw(Ui& ui) = 0;
    // Gets what no widget wanted. By default, cancelling closes the screen.
    virtual void handle(const Gesture& gesture);
    // Whether the screens beneath it show.
    virtual bool see_through() const { return false; }
    // Whether time passes for the story beneath it.
    virtual bool lets_story_run() const { return false; }
    // The field that takes typed text, if there is one now.
    virtual TextField* field() { return nullptr; }

    // These are for the bottom screen.
    virtual Picture picture() { return {}; }
    // Returns whether it has to be drawn again, besides when idle_ms() said so.
    virtual bool update(std::int64_t /*elapsed_ms*/) { return false; }
    virtual Delay idle_ms() const { return {}; }

    int focus = Widgets::kNoFocus;

protected:
    Shell& shell_;
};

}  // namespace ssf::sdl
