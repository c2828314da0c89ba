#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/ui/gesture.h"

namespace ssf::sdl {

using Action = std::function<void()>;

// How far a list is scrolled, in units.
struct Scroll {
    float offset = 0;
};

// Something on screen that takes input. Its places are as seen, after any mirroring.
struct Widget {
    std::string name;
    Rect rect;
    Action press;
    Action remove;
    std::function<void(Point)> drag;
    std::function<void(int)> nudge;     // Left and right change it, instead of leaving it.
    std::function<bool(Point)> covers;  // Where it is not the whole of `rect`.
    bool pointer_only = false;

    Rect clip;
    Scroll* scroll = nullptr;
};

struct ScrollArea {
    Rect rect;
    Scroll* scroll = nullptr;
    float most = 0;
};

// The widgets of the top screen, listed anew each time it is drawn. It sends them the pointer, keys and gamepad.
class Widgets {
public:
    static constexpr int kNoFocus = -1;

    // `focus` belongs to the screen, and indexes the widgets in the order added.
    void begin(int& focus);
    // Returns whether it has the focus.
    bool add(Widget widget);
    void add(const ScrollArea& area) { areas_.push_back(area); }
    const std::vector<Widget>& all() const { return widgets_; }

    // Returns whether anything on screen has to change.
    bool move_pointer(std::optional<Point> pointer);
    void release_pointer() { dragged_ = kNoFocus; }
    // After the widgets have changed under a pointer that is still.
    void follow_pointer();
    // Until it next moves or clicks.
    void ignore_resting_pointer() { pointing_ = false; }
    // False if no widget wants it. A widget's action may do anything, so nothing here is used after it runs.
    bool handle(const Gesture& gesture);

    Action on_press;

private:
    const Widget* focused() const;
    int under_pointer() const;
    bool run(Action action) const;
    bool click();
    bool step_focus(Point direction);
    bool scroll_by(float units, bool under_pointer);

    std::vector<Widget> widgets_;
    std::vector<ScrollArea> areas_;
    int no_screen_ = kNoFocus;
    int* focus_ = &no_screen_;
    int dragged_ = kNoFocus;
    std::optional<Point> pointer_;
    bool pointing_ = false;  // The pointer was used more lately than the keys.
};

}  // namespace ssf::sdl
