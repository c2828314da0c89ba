#include "runtime/sdl/ui/targets.h"

#include <cmath>
#include <limits>
#include <utility>

namespace ssf::sdl {
namespace {

constexpr float kScrollStep = 72;
constexpr float kScrollPage = 440;

// How good a step from one target to another is; nothing if it does not go in that direction.
std::optional<float> step_cost(const Rect& from, const Rect& to, Point direction) {
    const Point move{to.centre().x - from.centre().x, to.centre().y - from.centre().y};
    const float ahead = move.x * direction.x + move.y * direction.y;
    const Rect shared = from.within(to);
    const float overlap_ahead = direction.x != 0 ? shared.w : shared.h;
    const float overlap_aside = direction.x != 0 ? shared.h : shared.w;
    if (ahead < 1 || (overlap_ahead > 1 && overlap_aside <= 0)) return {};
    // Up and down keep to their column.
    const float aside_cost = direction.x != 0 ? 3 : 12;
    return -overlap_ahead + aside_cost * std::max(1 - overlap_aside, 0.0F) + std::hypot(move.x, move.y) / 100;
}

}  // namespace

void Targets::begin(int& focus) {
    if (focus_ != &focus) dragged_ = kNoFocus;
    focus_ = &focus;
    targets_.clear();
    areas_.clear();
}

bool Targets::add(Target target) {
    targets_.push_back(std::move(target));
    return focused() == &targets_.back();
}

const Target* Targets::focused() const {
    const auto index = static_cast<std::size_t>(*focus_);
    return index < targets_.size() ? &targets_[index] : nullptr;
}

int Targets::under_pointer() const {
    for (std::size_t i = targets_.size(); pointer_ && i-- > 0;) {
        const Target& target = targets_[i];
        if (target.rect.within(target.clip).contains(*pointer_) && (!target.covers || target.covers(*pointer_))) {
            return static_cast<int>(i);
        }
    }
    return kNoFocus;
}

bool Targets::move_pointer(std::optional<Point> pointer) {
    pointer_ = pointer;
    pointing_ = true;
    if (const Target* target = focused(); pointer && dragged_ == *focus_ && target != nullptr && target->drag) {
        target->drag(*pointer);
        return true;
    }
    const int before = *focus_;
    follow_pointer();
    return *focus_ != before;
}

void Targets::follow_pointer() {
    if (pointing_ && dragged_ == kNoFocus) *focus_ = under_pointer();
}

bool Targets::run(Action action) const {  // NOLINT(performance-unnecessary-value-param): it may end its own target.
    if (!action) return false;
    if (on_press) on_press();
    action();
    return true;
}

bool Targets::click() {
    pointing_ = true;
    *focus_ = under_pointer();
    const Target* target = focused();
    if (target == nullptr || !pointer_) return false;
    if (!target->drag) return run(target->press);
    dragged_ = *focus_;
    target->drag(*pointer_);
    return true;
}

bool Targets::step_focus(Point direction) {
    const Target* from = focused();
    if (from != nullptr && from->pointer_only) from = nullptr;
    const Target* best = nullptr;
    float least = std::numeric_limits<float>::max();
    for (const Target& target : targets_) {
        const auto cost = from == nullptr ? 0 : step_cost(from->rect, target.rect, direction);
        if (target.pointer_only || !cost || *cost >= least) continue;
        least = *cost;
        best = &target;
    }
    pointing_ = false;
    if (best == nullptr) return false;
    *focus_ = static_cast<int>(best - targets_.data());
    if (best->scroll != nullptr) {
        best->scroll->offset +=
            std::min(best->rect.y - best->clip.y, std::max(best->rect.bottom() - best->clip.bottom(), 0.0F));
    }
    return true;
}

bool Targets::scroll_by(float units, bool under_pointer) {
    for (auto area = areas_.rbegin(); area != areas_.rend(); ++area) {
        if (under_pointer && !(pointer_ && area->rect.contains(*pointer_))) continue;
        const float wanted = std::clamp(area->scroll->offset + units, 0.0F, area->most);
        // At its end, a list still swallows the wheel, which would otherwise roll the story back.
        if (std::exchange(area->scroll->offset, wanted) != wanted || under_pointer) return true;
    }
    return false;
}

bool Targets::handle(const Gesture& gesture) {
    const Target* target = focused();
    if (target != nullptr && target->pointer_only) target = nullptr;
    const auto amount = static_cast<float>(gesture.amount);
    switch (gesture.kind) {
        case Gesture::click:
            return click();
        case Gesture::accept:
            return target != nullptr && run(target->press);
        case Gesture::remove:
            return target != nullptr && run(target->remove);
        case Gesture::across:
            if (target == nullptr || !target->nudge) return step_focus({amount, 0});
            target->nudge(gesture.amount);
            return true;
        case Gesture::down:
            return step_focus({0, amount}) || scroll_by(amount * kScrollStep, false);
        case Gesture::wheel:
            return scroll_by(-amount * kScrollStep, true);
        case Gesture::page:
            return scroll_by(-amount * kScrollPage, false);
        default:
            return false;
    }
}

}  // namespace ssf::sdl
