#pragma once

#include "runtime/sdl/ui/focus.h"
#include "runtime/sdl/ui/gesture.h"
#include "runtime/sdl/ui/painter.h"

namespace ssf::sdl {

// Sends the pointer, the keys and the gamepad to the controls of the screens on top.
class Input {
public:
    Input(Layers& layers, Focus& focus, Kit& kit);

    // False if no screen wants it.
    bool handle(const Gesture& gesture);
    // Returns whether something is being dragged.
    bool move_pointer(std::optional<Point> to);
    // Begins to drag what is under a finger that has moved `across`, or else up or down. False if nothing can be.
    bool grab(bool across);
    // Returns whether something was being dragged.
    bool release_pointer();
    // Called after screens are made anew.
    void follow();

    // Where typed text goes, and its element. `story_field` is the one that a `typed` field shows.
    std::optional<std::pair<TextField*, Target>> field();
    TextField* story_field = nullptr;
    // Where its cursor is.
    std::optional<Rect> cursor();
    Trimmings trimmings(const Layer& layer);

    std::function<void(std::string_view path)> play_sound;

private:
    // Which outlasts its screen being made anew.
    struct Held {
        const Layer* layer = nullptr;
        std::uint64_t id = 0;
    };
    struct Drag {
        enum Kind : std::uint8_t { slider, text, thumb, list };
        Kind kind = slider;
        Held held;
        Point from{};
        double value = 0;  // A slider's; or how far a list was scrolled.
        bool moved = false;
    };

    static Held hold(Target target) { return {target.layer, target.pane().element(target.at).id}; }
    std::optional<Target> find(const Held& held) const;
    void sound(Target target, Property which) const;
    bool press(Target target, const std::string& value = {});
    bool press_key(std::string_view name);
    bool use(Target target);
    bool click();
    bool grab_scroll_bar(Point point);
    void drag_to(Point point);
    bool nudge(int amount);
    bool scroll_by(float units, bool under_pointer);
    TextField::Setting setting_of(const TextField& field, Target target);
    void begin_editing(Target target);
    void hand_in(bool finished);

    Layers& layers_;
    Focus& focus_;
    Kit& kit_;
    std::optional<Drag> drag_;
    std::optional<Held> editing_;
    TextField edited_;
    std::uint64_t focused_ = 0;
};

}  // namespace ssf::sdl
