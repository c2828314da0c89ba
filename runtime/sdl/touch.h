#pragma once

#include "runtime/sdl/interface.h"

namespace ssf::sdl {

// What one finger means: a tap, a drag of a list or a slider, a swipe or a long press. Points are in units.
class Touch {
public:
    Touch(Interface& ui, std::function<void(const Gesture&)> act) : ui_(ui), act_(std::move(act)) {}

    void take(const SDL_TouchFingerEvent& event, Point at, std::int64_t now);
    // When a finger that stays where it is becomes a long press.
    Delay due() const { return finger_ && finger_->state == Finger::resting ? finger_->long_at : Delay(); }
    // Returns whether it did.
    bool pass(std::int64_t now);

private:
    struct Finger {
        enum State : std::uint8_t { resting, dragging, swiping, spent };
        SDL_FingerID id = 0;
        Point from;
        Delay long_at;  // Nothing on a control, which shows its tooltip while it is held.
        State state = resting;
    };

    bool is_control(Point at) const;
    Point aim(Point at) const;
    void lift(const Finger& finger, Point at);

    Interface& ui_;
    std::function<void(const Gesture&)> act_;
    std::optional<Finger> finger_;
};

}  // namespace ssf::sdl
