#include "runtime/sdl/ui/input.h"

#include <cmath>

namespace ssf::sdl {
namespace {

constexpr float kScrollStep = 72, kScrollPage = 440;
// A finger that moves further than this on a list scrolls it, and presses nothing.
constexpr float kTapRadius = 10;

// As the element `key` names it.
std::string key_name(const Gesture& gesture) {
    const bool onward = gesture.amount > 0;
    if (gesture.letter != 0) return {gesture.letter};
    switch (gesture.kind) {
        case Gesture::accept:
            return "enter";
        case Gesture::cancel:
            return "escape";
        case Gesture::remove:
            return "delete";
        case Gesture::across:
            return onward ? "right" : "left";
        case Gesture::down:
            return onward ? "down" : "up";
        case Gesture::wheel:
        case Gesture::page:
            return onward ? "page_up" : "page_down";
        default:
            return {};
    }
}

bool is_kind(const std::optional<Target>& target, ElementKind kind) {
    return target && target->control() != nullptr && target->control()->kind == kind && target->control()->can_press();
}

bool is_typed(Target target) { return target.pane().flag(target.at, Property::typed); }

bool scrolls(Target target) { return target.pane().place(target.at).most_scroll > 0; }

}  // namespace

Input::Input(Layers& layers, Focus& focus, Kit& kit) : layers_(layers), focus_(focus), kit_(kit) {
    edited_.on_enter = [this] { hand_in(true); };
}

std::optional<Target> Input::find(const Held& held) const {
    for (Layer* layer : layers_.on_top()) {
        if (const auto at = layer == held.layer ? layer->pane.find(held.id) : std::nullopt) return Target{layer, *at};
    }
    return {};
}

void Input::sound(Target target, Property which) const {
    if (const Setting* path = kit_.looks.find(target.pane(), target.at, which)) play_sound(path->chars);
}

bool Input::press(Target target, const std::string& value) {
    const Element* control = target.control() != nullptr ? target.control() : &target.pane().element(target.at);
    return layers_.press(*target.layer, *control, value);
}

// A key that stands in a button counts only while that has the focus.
bool Input::press_key(std::string_view name) {
    if (name.empty()) return false;
    for (Layer* layer : focus_.in_order()) {
        const Pane& pane = layer->pane;
        for (std::size_t at = 0; at < pane.size(); ++at) {
            const Element& one = pane.element(at);
            const std::size_t outer = pane.place(at).parent;
            if (one.kind != ElementKind::key || to_string(one.value) != name) continue;
            if ((pane.control(outer) == nullptr || outer == 0 || pane.focus == outer) && use({layer, at})) return true;
        }
    }
    return false;
}

bool Input::use(Target target) {
    if (is_kind(target, ElementKind::field)) begin_editing(target);
    if (is_kind(target, ElementKind::field) || is_kind(target, ElementKind::slider)) return true;
    if (!press(target)) return false;
    sound(target, Property::sound);
    return true;
}

bool Input::handle(const Gesture& gesture) {
    if (gesture.kind == Gesture::click) return click();
    if (editing_ && gesture.kind != Gesture::wheel) {
        hand_in(true);
        if (gesture.kind != Gesture::down) return true;
    }
    const auto amount = static_cast<float>(gesture.amount);
    std::optional<Target> now = focus_.get();
    if (now && (now->control() == nullptr || now->pane().flag(now->at, Property::pointer_only))) now.reset();
    // A pointer that rests on a screen that is only shown does not take Enter from the story.
    if (now && focus_.pointing() && now->pane().tree().use == ScreenTree::Use::shown) now.reset();
    if (gesture.kind == Gesture::accept && now && use(*now)) return true;
    if (gesture.kind == Gesture::across && is_kind(now, ElementKind::slider)) return nudge(gesture.amount);
    if (gesture.kind == Gesture::wheel && scroll_by(-amount * kScrollStep, true)) return true;
    if (press_key(key_name(gesture))) return true;
    if (gesture.kind == Gesture::page) return scroll_by(-amount * kScrollPage, false);
    if (gesture.kind != Gesture::across && gesture.kind != Gesture::down) return false;
    if (!focus_.step(gesture.kind == Gesture::across ? Point{amount, 0} : Point{0, amount}))
        return gesture.kind == Gesture::down && scroll_by(amount * kScrollStep, false);
    return true;
}

bool Input::nudge(int amount) {
    const std::optional<Target> now = focus_.get();
    if (!now) return false;
    const Element& slider = *now->control();
    const Value next = slider.snapped(slider.number() + slider.step * (now->pane().right_to_left() ? -amount : amount));
    if (next != slider.value) press(*now, to_string(next));
    return true;
}

bool Input::scroll_by(float units, bool under_pointer) {
    const std::optional<Target> from = under_pointer ? focus_.under_pointer() : focus_.get();
    if (const std::optional<Target> list = from ? from->or_around(scrolls) : std::nullopt) {
        // At its end, a list still swallows the wheel, which would otherwise roll the story back.
        return list->layer->pane.scroll_to(list->at, list->pane().scrolled(list->at) + units) || under_pointer;
    }
    for (Layer* layer : under_pointer ? std::vector<Layer*>() : focus_.in_order()) {
        // Page Up rolls back past a screen that is only shown.
        if (layer->pane.tree().use == ScreenTree::Use::shown && std::abs(units) > kScrollStep) continue;
        for (const std::size_t at : layer->pane.scrolls()) {
            if (layer->pane.scroll_to(at, layer->pane.scrolled(at) + units)) return true;
        }
    }
    return false;
}

bool Input::grab_scroll_bar(Point point) {
    for (Layer* layer : focus_.in_order()) {
        for (const std::size_t at : layer->pane.scrolls()) {
            const Target list{layer, at};
            if (scrolls(list) && scroll_bar(layer->pane, list.seen()).inset(-6, 0).contains(point))
                drag_ = {Drag::thumb, hold(list)};
        }
    }
    return drag_.has_value();
}

bool Input::click() {
    const std::optional<Point> pointer = focus_.pointer();
    if (!pointer) return false;
    drag_.reset();
    const std::optional<Target> under = focus_.under_pointer();
    const auto control = under ? under->nearest_control() : std::nullopt;
    const auto list = under ? under->or_around(scrolls) : std::nullopt;
    if (editing_ && find(*editing_) != control) hand_in(true);
    // A click on the story's own text goes on, even if that scrolls.
    const bool is_passive =
        list && !control && (list->pane().tree().use == ScreenTree::Use::shown || list->layer == &layers_.base());
    if (grab_scroll_bar(*pointer)) {
        focus_.set({});
    } else if (control && is_kind(control, ElementKind::field)) {
        if (!editing_) begin_editing(*control);
        if (const auto typed = field()) typed->first->point_at(setting_of(*typed->first, *control), pointer->x, false);
        drag_ = {Drag::text, hold(*control)};
    } else if (control && is_kind(control, ElementKind::slider)) {
        if (!slider_track(control->pane(), control->seen()).inset(-20, -30).contains(*pointer)) return true;
        drag_ = {Drag::slider, hold(*control), *pointer, control->control()->number()};
    } else if (list && !is_passive) {
        drag_ = {Drag::list, hold(*list), *pointer, list->pane().scrolled(list->at)};
    } else {
        // A control that is greyed, or waits for the story, still takes the click from what is behind it.
        return control && (use(*control) || !control->control()->waits);
    }
    focus_.held = true;
    drag_to(*pointer);
    return true;
}

bool Input::grab(bool across) {
    const std::optional<Point> pointer = focus_.pointer();
    const std::optional<Target> under = focus_.under_pointer();
    if (!pointer || !under) return false;
    if (across) return is_kind(under, ElementKind::slider) && click();
    const std::optional<Target> list = under->or_around(scrolls);
    if (!list) return false;
    drag_ = {Drag::list, hold(*list), *pointer, list->pane().scrolled(list->at), true};
    focus_.set({});
    return focus_.held = true;
}

void Input::drag_to(Point point) {
    const std::optional<Target> target = drag_ ? find(drag_->held) : std::nullopt;
    if (!drag_ || !target) return;
    Pane& pane = target->layer->pane;
    if (drag_->kind == Drag::thumb) {
        const Rect bar = scroll_bar(pane, target->seen());
        const float thumb = scroll_thumb(pane, target->at);
        pane.scroll_to(target->at,
                       (point.y - bar.y - thumb / 2) / (bar.h - thumb) * pane.place(target->at).most_scroll);
    } else if (drag_->kind == Drag::list) {
        drag_->moved = drag_->moved || std::abs(point.y - drag_->from.y) > kTapRadius;
        if (drag_->moved) pane.scroll_to(target->at, static_cast<float>(drag_->value) + drag_->from.y - point.y);
    } else if (drag_->kind == Drag::text) {
        if (const auto typed = field()) typed->first->point_at(setting_of(*typed->first, *target), point.x, true);
    } else {
        const Rect track = slider_track(pane, target->seen());
        const float along =
            (pane.right_to_left() ? track.right() - point.x : point.x - track.x) / std::max(track.w, 1.0F);
        Element slider = pane.element(target->at);
        const Value before =
            std::exchange(slider.value, slider.snapped(slider.min + (slider.max - slider.min) * along));
        drag_->value = slider.number();
        // A decision is made once, when the slider is let go.
        if (!slider.decides && slider.value != before) press(*target, to_string(slider.value));
    }
}

bool Input::move_pointer(std::optional<Point> to) {
    focus_.move_pointer(to);
    if (to) drag_to(*to);
    return drag_.has_value();
}

bool Input::release_pointer() {
    const std::optional<Drag> drag = std::exchange(drag_, {});
    focus_.held = false;
    const std::optional<Target> target = drag ? find(drag->held) : std::nullopt;
    if (!drag || !target) return false;
    const Element& element = target->pane().element(target->at);
    if (drag->kind == Drag::slider && element.decides && drag->value != element.number())
        press(*target, to_string(element.snapped(drag->value)));
    if (const auto tapped = drag->kind == Drag::list && !drag->moved ? focus_.get() : std::nullopt) use(*tapped);
    return true;
}

void Input::begin_editing(Target target) {
    if (is_typed(target)) return focus_.set({});
    editing_ = hold(target);
    edited_.select(to_string(target.control()->value));
}

// What is typed reaches a screen's own state at once, and the story when it is finished.
void Input::hand_in(bool finished) {
    const std::optional<Target> target = editing_ ? find(*editing_) : std::nullopt;
    if (finished || !is_kind(target, ElementKind::field)) editing_.reset();
    if (!target || !is_kind(target, ElementKind::field)) return;
    if ((finished || !target->control()->decides) && target->control()->value != Value(edited_.text()))
        press(*target, edited_.text());
}

void Input::follow() {
    focus_.follow();
    if (edited_.take_change() || (editing_ && !is_kind(find(*editing_), ElementKind::field))) hand_in(false);
    // Arriving at a field by the keys is enough to type in it.
    const std::optional<Target> now = focus_.get();
    const std::uint64_t focused = now ? now->pane().element(now->at).id : 0;
    if (std::exchange(focused_, focused) == focused || !now) return;
    sound(*now, Property::hover_sound);
    if (!focus_.pointing() && is_kind(now, ElementKind::field)) begin_editing(*now);
}

std::optional<std::pair<TextField*, Target>> Input::field() {
    if (const auto target = editing_ ? find(*editing_) : std::nullopt) return {{&edited_, *target}};
    for (Layer* layer : focus_.in_order()) {
        TextField* typed = layer->field != nullptr ? layer->field : story_field;
        for (std::size_t at = 0; typed != nullptr && at < layer->pane.size(); ++at) {
            if (layer->pane.element(at).kind == ElementKind::field && is_typed({layer, at}))
                return {{typed, {layer, at}}};
        }
    }
    return {};
}

TextField::Setting Input::setting_of(const TextField& field, Target target) {
    const Pane& pane = target.pane();
    return field.setting(kit_.type, inside(pane, target.seen()),
                         text_style(pane.lettering(target.at), kit_.looks.theme(), pane.right_to_left()),
                         pane.right_to_left());
}

std::optional<Rect> Input::cursor() {
    const auto typed = field();
    return typed ? std::optional(setting_of(*typed->first, typed->second).cursor) : std::nullopt;
}

Trimmings Input::trimmings(const Layer& layer) {
    Trimmings made{
        .motion = &layer.motion, .typed = layer.field != nullptr ? layer.field : story_field, .edited = &edited_};
    (focus_.pointing() ? made.hover : made.focus) = layer.pane.focus;
    const bool slides = drag_ && drag_->kind == Drag::slider;
    const std::optional<Held> held = slides ? drag_->held : editing_;
    if (held && held->layer == &layer) made.held = layer.pane.find(held->id);
    if (slides) made.held_value = drag_->value;
    return made;
}

}  // namespace ssf::sdl
