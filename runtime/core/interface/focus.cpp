#include <ssf/layout.h>

#include <cmath>

namespace ssf {
namespace {

// How good a step from one control to another is; nothing if it does not go in that direction.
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

// The controls in a container of one pane, or with no pane all of them, in the order written.
std::vector<Spot> controls_in(std::span<Pane* const> panes, Spot outer) {
    std::vector<Spot> found;
    for (Pane* pane : outer.pane != nullptr ? std::span(&outer.pane, 1) : panes) {
        for (std::size_t at = outer.at; at < pane->size() && pane->holds(outer.at, at); ++at) {
            if (takes_focus(*pane, at)) found.push_back({pane, at});
        }
    }
    return found;
}

// What is scrolled out of sight counts only from inside the same list.
std::optional<Spot> nearest(const std::vector<Spot>& controls, Spot from, Point direction, bool in_list) {
    const Rect start = from.pane->seen(from.at).rect;
    std::optional<Spot> best;
    float least = 0;
    for (const Spot& one : controls) {
        const Pane::Seen seen = one.pane->seen(one.at);
        const std::optional<float> cost = step_cost(start, seen.rect, direction);
        if (!cost || (best && *cost >= least) || (!in_list && seen.rect.within(seen.clip).empty())) continue;
        least = *cost;
        best = one;
    }
    return best;
}

// So that Up and Down reach controls that lie level with one another, or out of sight.
std::optional<Spot> next_written(const std::vector<Spot>& controls, Spot from, Point direction) {
    const auto own = std::ranges::find(controls, from);
    if (direction.y == 0 || own == controls.end() || own == (direction.y > 0 ? controls.end() - 1 : controls.begin()))
        return {};
    return own[direction.y > 0 ? 1 : -1];
}

}  // namespace

bool takes_focus(const Pane& pane, std::size_t at) {
    const Element* control = pane.control(at);
    // The story's own field takes what is typed wherever the focus is.
    return control != nullptr && control->can_press() && !pane.place(at).hidden &&
           !pane.flag(at, Property::pointer_only) && !pane.flag(at, Property::typed);
}

std::optional<Spot> step_focus(std::span<Pane* const> panes, std::optional<Spot> from, Point direction) {
    if (!from) {
        const std::vector<Spot> all = controls_in(panes, {});
        return all.empty() ? std::nullopt : std::optional(all.front());
    }
    const Pane& pane = *from->pane;
    for (std::size_t outer = pane.place(from->at).parent; outer != 0; outer = pane.place(outer).parent) {
        const bool keeps = direction.y != 0 && pane.element(outer).style.flag(Property::group);
        const bool is_list = pane.place(outer).most_scroll > 0;
        if (!keeps && !is_list) continue;
        const std::vector<Spot> controls = controls_in(panes, {from->pane, outer});
        if (const auto found = nearest(controls, *from, direction, is_list)) return found;
        if (keeps) return next_written(controls, *from, direction);
    }
    const std::vector<Spot> all = controls_in(panes, {});
    const std::optional<Spot> found = nearest(all, *from, direction, false);
    return found ? found : next_written(all, *from, direction);
}

}  // namespace ssf
