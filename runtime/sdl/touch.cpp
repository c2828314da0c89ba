#include "runtime/sdl/touch.h"

#include <cmath>

namespace ssf::sdl {
namespace {

constexpr std::int64_t kLongPressMs = 550;
constexpr float kTremble = 14, kShortestSwipe = 70;
// A tap this near to a control is meant for it.
constexpr float kReach = 18;

}  // namespace

bool Touch::is_control(Point at) const {
    const std::optional<Target> under = ui_.focus().under(at);
    return under && under->nearest_control();
}

Point Touch::aim(Point at) const {
    for (const float reach : {0.0F, kReach / 2, kReach}) {
        for (const Point way : {Point{0, 1}, Point{0, -1}, Point{1, 0}, Point{-1, 0}}) {
            if (const Point spot{at.x + way.x * reach, at.y + way.y * reach}; is_control(spot)) return spot;
        }
    }
    return at;
}

void Touch::take(const SDL_TouchFingerEvent& event, Point at, std::int64_t now) {
    if (event.type == SDL_FINGERDOWN && !finger_) {
        finger_ = {event.fingerId, at, is_control(at) ? Delay() : now + kLongPressMs};
        ui_.move_pointer(aim(at));
    }
    if (!finger_ || finger_->id != event.fingerId) return;
    Finger& finger = *finger_;
    const Point moved{at.x - finger.from.x, at.y - finger.from.y};
    if (finger.state == Finger::resting && std::hypot(moved.x, moved.y) > kTremble)
        finger.state = ui_.input().grab(std::abs(moved.x) > std::abs(moved.y)) ? Finger::dragging : Finger::swiping;
    if (finger.state == Finger::dragging) ui_.move_pointer(at);
    if (event.type != SDL_FINGERUP) return;
    lift(finger, at);
    finger_.reset();
}

void Touch::lift(const Finger& finger, Point at) {
    const Point moved{at.x - finger.from.x, at.y - finger.from.y};
    if (finger.state == Finger::resting) {
        ui_.move_pointer(aim(finger.from));
        act_({Gesture::click});
    } else if (finger.state == Finger::swiping && std::hypot(moved.x, moved.y) > kShortestSwipe) {
        act_(std::abs(moved.x) > std::abs(moved.y) ? Gesture{Gesture::page, moved.x > 0 ? 1 : -1}
                                                   : Gesture{moved.y > 0 ? Gesture::history : Gesture::hide});
    }
    ui_.input().release_pointer();
    ui_.move_pointer({});
}

bool Touch::pass(std::int64_t now) {
    if (const Delay at = due(); !finger_ || !at || now < *at) return false;
    finger_->state = Finger::spent;
    act_({Gesture::cancel});
    return true;
}

}  // namespace ssf::sdl
