#pragma once

#include <ssf/layout.h>

#include "runtime/sdl/theme.h"

namespace ssf::sdl {

// The state of a control, which what is in it shares.
struct Mood {
    bool hover = false, focus = false, greyed = false, selected = false;

    bool lit() const { return hover || focus; }
};

// Which of an element's looks holds: its own, else the one that `player_looks` gives its kind.
class Looks {
public:
    explicit Looks(const Theme& theme) : theme_(theme) {}

    void read(const ScreenTree& player_looks);
    const Defaults& defaults() const { return defaults_; }
    const Theme& theme() const { return theme_; }

    const Setting* find(const Pane& pane, std::size_t at, Property property, Mood mood = {}) const;
    float number(const Pane& pane, std::size_t at, Property property, Mood mood, float otherwise) const;
    Color color(const Setting* setting, Color otherwise = {0, 0, 0, 0}) const;
    // The picture that it is filled with, or none.
    std::string_view image(const Pane& pane, std::size_t at, Mood mood) const;
    // Whether it hides what is behind it from the pointer.
    bool is_solid(const Pane& pane, std::size_t at) const;

private:
    const Setting* usual(const Pane& pane, std::size_t at, Property property, When when) const;

    const Theme& theme_;
    Defaults defaults_;
};

}  // namespace ssf::sdl
