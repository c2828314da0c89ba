#pragma once

#include "runtime/sdl/ui/layers.h"

namespace ssf::sdl {

// An element of one of the layers.
struct Target {
    Layer* layer = nullptr;
    std::size_t at = 0;

    const Pane& pane() const { return layer->pane; }
    const Element* control() const { return pane().control(at); }
    Pane::Seen seen() const { return pane().seen(at); }
    // Itself, or the nearest container that passes the test.
    template <class Test>
    std::optional<Target> or_around(const Test& test) const {
        for (Target one = *this; one.at != 0; one.at = pane().place(one.at).parent) {
            if (test(one)) return one;
        }
        return {};
    }
    std::optional<Target> nearest_control() const {
        return or_around([](Target one) { return one.control() != nullptr; });
    }
    bool operator==(const Target&) const = default;
};

// What the pointer is on, and which one element has the focus. Each layer keeps its own while another is over it.
class Focus {
public:
    Focus(Layers& layers, Kit& kit) : layers_(layers), kit_(kit) {}

    std::optional<Target> get() const;
    void set(std::optional<Target> target);
    // As by the keys: it is scrolled into sight, and a resting pointer no longer counts.
    void move_to(Target target);
    bool step(Point direction);
    // Called after screens are made anew.
    void follow();

    void move_pointer(std::optional<Point> to);
    void ignore_resting_pointer() { pointing_ = false; }
    bool pointing() const { return pointing_; }
    std::optional<Point> pointer() const { return pointer_; }
    // The frontmost element there that is a control, has a tooltip, scrolls or is solid.
    std::optional<Target> under(Point point) const;
    std::optional<Target> under_pointer() const { return pointer_ ? under(*pointer_) : std::nullopt; }
    // The layers that take input, with the one whose controls come first at the front.
    std::vector<Layer*> in_order() const;

    bool held = false;  // It stays where it is while something is dragged.

private:
    bool takes_pointer(const Pane& pane, const Pane::Seen& seen, Point point) const;
    void follow_pointer();

    Layers& layers_;
    Kit& kit_;
    std::optional<Point> pointer_;
    bool pointing_ = false;  // The pointer was used more lately than the keys.
};

}  // namespace ssf::sdl
