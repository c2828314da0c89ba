#include "runtime/sdl/ui/motion.h"

#include <unordered_set>
#include <utility>

namespace ssf::sdl {
namespace {

// In the order of the words of `enter`.
enum class Way : std::uint8_t { none, fade, left, right, top, bottom };

std::int64_t number_of(const Element& element, Property property, std::int64_t otherwise) {
    const Setting* found = element.style.find(property);
    return found != nullptr ? static_cast<std::int64_t>(found->number) : otherwise;
}

std::int64_t length_of(const Element& element, Property way) {
    constexpr std::int64_t kUsualMs = 200;
    return element.style.flag(way) ? number_of(element, Property::ms, kUsualMs) : 0;
}

// `away` is 0 where it belongs, and 1 out of sight.
Pose pose_of(const Pane& pane, std::size_t at, Property property, float away) {
    const Rect rect = pane.seen(at).rect, whole = pane.place(0).rect;
    const auto way = static_cast<Way>(number_of(pane.element(at), property, 0));
    const float eased = away * away;
    if (way == Way::fade) return {{}, 1 - away};
    if (way == Way::top || way == Way::bottom)
        return {{0, eased * (way == Way::top ? -rect.bottom() : whole.h - rect.y)}};
    return {{eased * ((way == Way::left) != pane.right_to_left() ? -rect.right() : whole.w - rect.x), 0}};
}

float share(std::int64_t part, std::int64_t whole) {
    return part < whole ? static_cast<float>(part) / static_cast<float>(whole) : 1;
}

bool is_waiting_timer(const Element& element) { return element.kind == ElementKind::timer && element.can_press(); }

// One that repeats at once would never let the window sleep.
std::int64_t time_of(const Element& timer) {
    constexpr double kShortestRepeatMs = 16, kLongestMs = 1e15;
    return static_cast<std::int64_t>(
        std::clamp(timer.number(), timer.style.flag(Property::repeat) ? kShortestRepeatMs : 0, kLongestMs));
}

}  // namespace

Pose Ghost::pose() const {
    return pose_of(*pane, at, Property::leave, share(age_ms, length_of(pane->element(at), Property::leave)));
}

bool Ghost::is_gone() const { return age_ms >= length_of(pane->element(at), Property::leave); }

std::vector<Ghost> ghosts_of(const Pane& pane, const ScreenTree& next) {
    std::vector<Ghost> ghosts;
    std::unordered_set<std::uint64_t> staying;
    for (std::size_t at = 0; at < pane.size(); ++at) {
        if (!pane.element(at).style.flag(Property::leave)) continue;
        if (staying.empty()) {
            for (const Element& one : next.elements) staying.insert(one.id);
        }
        if (staying.contains(pane.element(at).id)) continue;
        ghosts.push_back({ghosts.empty() ? std::make_shared<Pane>(pane) : ghosts.front().pane, at});
        at += pane.element(at).descendants;
    }
    return ghosts;
}

void Motion::follow(const Pane& pane) {
    const auto before = std::exchange(clocks_, {});
    for (std::size_t at = 0; at < pane.size(); ++at) {
        const Element& one = pane.element(at);
        if (one.kind != ElementKind::timer && !one.style.flag(Property::enter) && !one.style.flag(Property::roll))
            continue;
        const auto known = before.find(one.id);
        (clocks_[one.id] = known != before.end() ? known->second : Clock{}).at = at;
    }
}

bool Motion::pass(Pane& pane, std::int64_t elapsed_ms, bool runs, bool reduced) {
    bool moved = false;
    for (auto& [id, clock] : clocks_) {
        const Element& element = pane.element(clock.at);
        const std::int64_t entrance = length_of(element, Property::enter), roll = number_of(element, Property::roll, 0);
        // The window may have slept for most of that time, before the element came.
        const std::int64_t ms = std::exchange(clock.is_new, false) ? 0 : elapsed_ms;
        moved = moved || clock.age_ms < entrance;
        clock.age_ms = reduced ? entrance : clock.age_ms + ms;
        if (!runs || (element.kind == ElementKind::timer ? !element.can_press() : clock.run_ms >= roll)) continue;
        clock.run_ms += ms;
        if (roll <= 0) continue;
        float offset = pane.place(clock.at).most_scroll * share(clock.run_ms, roll);
        // With reduced motion it turns pages.
        const float page = std::max(pane.place(clock.at).rect.h * 0.8F, 1.0F);
        if (reduced) offset = page * static_cast<float>(1 + static_cast<int>(offset / page));
        moved = pane.scroll_to(clock.at, offset) || moved;
    }
    return moved;
}

std::optional<std::size_t> Motion::take_due(const Pane& pane) {
    Clock* first = nullptr;
    for (auto& [id, clock] : clocks_) {
        const Element& element = pane.element(clock.at);
        const bool is_due = is_waiting_timer(element) && !clock.spent && clock.run_ms >= time_of(element);
        if (is_due && (first == nullptr || clock.at < first->at)) first = &clock;
    }
    if (first == nullptr) return {};
    first->spent = !pane.element(first->at).style.flag(Property::repeat);
    first->run_ms = 0;
    return first->at;
}

Delay Motion::idle_ms(const Pane& pane, bool runs) const {
    Delay idle;
    for (const auto& [id, clock] : clocks_) {
        const Element& element = pane.element(clock.at);
        if (clock.age_ms < length_of(element, Property::enter) ||
            (runs && clock.run_ms < number_of(element, Property::roll, 0)))
            return 0;
        if (runs && is_waiting_timer(element) && !clock.spent) idle = sooner(idle, time_of(element) - clock.run_ms);
    }
    return idle;
}

Pose Motion::pose(const Pane& pane, std::size_t at) const {
    const Element& element = pane.element(at);
    const auto clock = element.style.flag(Property::enter) ? clocks_.find(element.id) : clocks_.end();
    if (clock == clocks_.end()) return {};
    return pose_of(pane, at, Property::enter, 1 - share(clock->second.age_ms, length_of(element, Property::enter)));
}

}  // namespace ssf::sdl
