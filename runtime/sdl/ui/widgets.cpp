#include "runtime/sdl/ui/widgets.h"

#include <cmath>
#include <limits>
#include <utility>

namespace ssf::sdl {
namespace {

constexpr float kScrollStep = 72;
constexpr float kScrollPage = 440;

// How good a step from one widget to another is; nothing if it does not go in that direction.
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

void Widgets::begin(int& focus) {
    if (focus_ != &focus) dragged_ = kNoFocus;
    focus_ = &focus;
    widgets_.clear();
    areas_.clear();
}

bool Widgets::add(Widget widget) {
    widgets_.push_back(std::move(widget));
    return focused() == &widgets_.back();
}

const Widget* Widgets::focused() const {
    const auto index = static_cast<std::size_t>(*focus_);
    return index < widgets_.size() ? &widgets_[index] : nullptr;
}

int Widgets::under_pointer() const {
    for (std::size_t i = widgets_.size(); pointer_ && i-- > 0;) {
        const Widget& widget = widgets_[i];
        if (widget.rect.within(widget.clip).contains(*pointer_) && (!widget.covers || widget.covers(*pointer_))) {
            return static_cast<int>(i);
        }
    }
    return kNoFocus;
}

bool Widgets::move_pointer(std::optional<Point> pointer) {
    pointer_ = pointer;
    pointing_ = true;
    if (const Widget* widget = focused(); pointer && dragged_ == *focus_ && widget != nullptr && widget->drag) {
        widget->drag(*pointer);
        return true;
    }
    const int before = *focus_;
    follow_pointer();
    return *focus_ != before;
}

void Widgets::follow_pointer() {
    if (pointing_ && dragged_ == kNoFocus) *focus_ = under_pointer();
}

bool Widgets::run(Action action) const {  // NOLINT(performance-unnecessary-value-param): it may end its own widget.
    if (!action) return false;
    if (on_press) on_press();
    action();
    return true;
}

bool Widgets::click() {
    pointing_ = true;
    *focus_ = under_pointer();
    const Widget* widget = focused();
    if (widget == nullptr || !pointer_) return false;
    if (!widget->drag) return run(widget->press);
    dragged_ = *focus_;
    widget->drag(*pointer_);
    return true;
}

bool Widgets::step_focus(Point direction) {
    const Widget* from = focused();
    if (from != nullptr && from->pointer_only) from = nullptr;
    const Widget* best = nullptr;
    float least = std::numeric_limits<float>::max();
    for (const Widget& widget : widgets_) {
        const auto cost = from == nullptr ? 0 : step_cost(from->rect, widget.rect, direction);
        if (widget.pointer_only || !cost || *cost >= least) continue;
        least = *cost;
        best = &widget;
    }
    pointing_ = false;
    if (best == nullptr) return false;
    *focus_ = static_cast<int>(best - widgets_.data());
    if (best->scroll != nullptr) {
        best->scroll->offset +=
            std::min(best->rect.y - best->clip.y, std::max(best->rect.bottom() - best->clip.bottom(), 0.0F));
    }
    return true;
}

bool Widgets::scroll_by(float units, bool under_pointer) {
    for (auto area = areas_.rbegin(); area != areas_.rend(); ++area) {
        if (under_pointer && !(pointer_ && area->rect.contains(*pointer_))) continue;
        const float wanted = std::clamp(area->scroll->offset + units, 0.0F, area->most);
        // At its end, a list still swallows the wheel, which would otherwise roll the story back.
        if (std::exchange(area->scroll->offset, wanted) != wanted || under_pointer) return true;
    }
    return false;
}

bool Widgets::handle(const Gesture& gesture) {
    const Widget* widget = focused();
    if (widget != nullptr && widget->pointer_only) widget = nullptr;
    const auto amount = static_cast<float>(gesture.amount);
    switch (gesture.kind) {
        case Gesture::click:
            return click();
        case Gesture::accept:
            return widget != nullptr && run(widget->press);
        case Gesture::remove:
            return widget != nullptr && run(widget->remove);
        case Gesture::across:
            if (widget == nullptr || !widget->nudge) return step_focus({amount, 0});
            widget->nudge(gesture.amount);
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
