#include "runtime/sdl/ui/focus.h"

namespace ssf::sdl {

std::optional<Target> Focus::get() const {
    for (Layer* layer : layers_.on_top()) {
        if (const auto at = layer->pane.focus) return Target{layer, *at};
    }
    return {};
}

void Focus::set(std::optional<Target> target) {
    for (Layer* layer : layers_.on_top()) layer->pane.focus.reset();
    if (target) target->layer->pane.focus = target->at;
}

void Focus::move_to(Target target) {
    pointing_ = false;
    target.layer->pane.reveal(target.at);
    set(target);
}

std::vector<Layer*> Focus::in_order() const {
    std::vector<Layer*> layers = layers_.on_top();
    std::ranges::reverse(layers);
    std::stable_partition(layers.begin(), layers.end(),
                          [](const Layer* one) { return one->pane.tree().use != ScreenTree::Use::shown; });
    return layers;
}

bool Focus::step(Point direction) {
    const std::vector<Layer*> layers = in_order();
    std::vector<Pane*> panes;
    panes.reserve(layers.size());
    for (Layer* layer : layers) panes.push_back(&layer->pane);
    const std::optional<Target> now = get();
    const bool has_start = now && !now->pane().flag(now->at, Property::pointer_only);
    const std::optional<Spot> next =
        step_focus(panes, has_start ? std::optional(Spot{&now->layer->pane, now->at}) : std::nullopt, direction);
    pointing_ = false;
    if (next)
        move_to({layers[static_cast<std::size_t>(std::ranges::find(panes, next->pane) - panes.begin())], next->at});
    return next.has_value();
}

void Focus::follow() {
    for (Layer* layer : layers_.on_top()) {
        Pane& pane = layer->pane;
        if (!pane.tree().active || !std::exchange(layer->is_new, false)) continue;
        for (std::size_t at = pane.size(); at-- > 0;) {
            if (!takes_focus(pane, at) || !pane.flag(at, Property::focus)) continue;
            move_to({layer, at});
            break;
        }
    }
    follow_pointer();
}

void Focus::move_pointer(std::optional<Point> to) {
    pointer_ = to;
    pointing_ = true;
    follow_pointer();
}

void Focus::follow_pointer() {
    if (!pointing_ || held) return;
    const std::optional<Target> under = under_pointer();
    const auto control = under ? under->nearest_control() : std::nullopt;
    set(control && control->control()->can_press() ? control : std::nullopt);
}

bool Focus::takes_pointer(const Pane& pane, const Pane::Seen& seen, Point point) const {
    if (!seen.rect.within(seen.clip).contains(point)) return false;
    if (const Setting* sprite = pane.setting(seen.at, Property::sprite)) {
        const auto outline = kit_.stage.outline(sprite->chars);
        const Rect stage = kit_.canvas.stage();
        return outline && outline->covers({(point.x - stage.x) / stage.w, (point.y - stage.y) / stage.h});
    }
    return pane.control(seen.at) != nullptr || pane.setting(seen.at, Property::tooltip) != nullptr ||
           pane.place(seen.at).most_scroll > 0 || kit_.looks.is_solid(pane, seen.at);
}

std::optional<Target> Focus::under(Point point) const {
    std::optional<Target> found;
    for (Layer* layer : layers_.on_top()) {
        layer->pane.visit([&](const Pane::Seen& seen) {
            if (takes_pointer(layer->pane, seen, point)) found = {layer, seen.at};
        });
    }
    return found;
}

}  // namespace ssf::sdl
