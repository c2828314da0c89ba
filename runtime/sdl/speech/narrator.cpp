#include "runtime/sdl/speech/narrator.h"

#include <cmath>

namespace ssf::sdl {
namespace {

// A speaker that never says it has finished must not hold the game for good.
constexpr std::uint64_t kLongestMsPerByte = 300, kLongestStartMs = 2000;

std::uint64_t id_of(Target target) { return target.pane().element(target.at).id; }

void add_phrase(std::string& words, const std::string& more) {
    if (!more.empty()) words.append(words.empty() ? "" : ", ").append(more);
}

}  // namespace

bool Narrator::turn(bool on) {
    if (on && !speech_) speech_ = system_speech();
    if (!speech_ || on == on_) return on == on_;
    on_ = true;
    hush();
    said_.clear();
    focused_.reset();
    say(words_("Self-voicing") + ", " + words_(on ? MenuLabel("On") : MenuLabel("Off")));
    on_ = on;
    return true;
}

void Narrator::say(const std::string& words) {
    if (words.empty()) return;
    give_up_at_ =
        std::max<std::uint64_t>(give_up_at_, SDL_GetTicks64() + kLongestStartMs) + kLongestMsPerByte * words.size();
    speech_->say(words, words_.language());
}

void Narrator::hush() {
    if (on_) speech_->hush();
    give_up_at_ = 0;
}

bool Narrator::busy() const { return on_ && SDL_GetTicks64() < give_up_at_ && speech_->busy(); }

std::string Narrator::value_of(const Element& element) const {
    if (element.kind == ElementKind::toggle)
        return words_(element.value == Value(true) ? MenuLabel("On") : MenuLabel("Off"));
    if (element.kind == ElementKind::field)
        return element.style.flag(Property::typed) ? live_.typed : to_string(element.value);
    if (element.kind != ElementKind::bar && element.kind != ElementKind::slider) return {};
    if (element.min == 0 && element.max == 1) return std::to_string(std::lround(element.number() * 100)) + "%";
    return to_string(element.value) + " / " + to_string(Value(element.max));
}

// A button that is a container says its `press`, and then whatever else is in it.
std::string Narrator::words_of(Target target) const {
    const Pane& pane = target.pane();
    const Element& element = target.control() != nullptr ? *target.control() : pane.element(target.at);
    const Setting* alt = pane.setting(target.at, Property::alt);
    if (alt != nullptr && alt->chars.empty()) return {};
    const bool is_line = element.kind == ElementKind::label && element.style.flag(Property::typed);
    std::string words = alt != nullptr ? Text{alt->chars}.plain() : is_line ? live_.line : element.text.plain();
    const std::string name = words;
    for (std::size_t at = target.at + 1;
         element.kind == ElementKind::press && alt == nullptr && pane.holds(target.at, at); ++at) {
        const std::string inner =
            pane.place(at).hidden || pane.control(at) != nullptr ? "" : words_of({target.layer, at});
        if (name.find(inner) == std::string::npos) add_phrase(words, inner);
    }
    add_phrase(words, value_of(element));
    const Setting* tooltip = pane.setting(target.at, Property::tooltip);
    if (tooltip != nullptr && tooltip->chars != element.text.marked) add_phrase(words, Text{tooltip->chars}.plain());
    if (pane.flag(target.at, Property::selected)) add_phrase(words, words_("Selected"));
    if (!element.enabled) add_phrase(words, words_("Unavailable"));
    return words;
}

std::vector<std::pair<Target, std::string>> Narrator::readable(Layer& layer) const {
    std::vector<std::pair<Target, std::string>> found;
    const Pane& pane = layer.pane;
    std::size_t said_until = 0;
    for (std::size_t at = 1; pane.tree().active && at < pane.size(); ++at) {
        const bool is_button = pane.control(at) != nullptr;
        if (pane.place(at).hidden || (at <= said_until && !is_button)) continue;
        if (is_button || pane.setting(at, Property::alt) != nullptr)
            said_until = std::max<std::size_t>(said_until, at + pane.element(at).descendants);
        std::string words = pane.flag(at, Property::pointer_only) ? "" : words_of({&layer, at});
        if (!words.empty()) found.emplace_back(Target{&layer, at}, std::move(words));
    }
    return found;
}

void Narrator::say_news() {
    const auto before = std::exchange(said_, {});
    std::vector<Layer*> layers = layers_.on_top();
    // What is said comes before the places that it offers.
    std::stable_partition(layers.begin(), layers.end(),
                          [](const Layer* one) { return one->sheet.name != "player_hotspots"; });
    layers.insert(layers.begin(), &layers_.notices());
    for (Layer* layer : layers) {
        for (const auto& [target, words] : readable(*layer)) {
            const bool is_line = target.control() == nullptr && target.pane().flag(target.at, Property::typed);
            const std::string& now = said_[id_of(target)] = is_line ? words + std::to_string(live_.serial) : words;
            const auto known = before.find(id_of(target));
            const Pane::Seen seen = target.seen();
            if ((known == before.end() || known->second != now) && seen.rect.within(seen.clip).h >= 0) say(words);
        }
    }
}

void Narrator::follow(Live live, bool rebuilt) {
    if (!on_) return;
    const std::optional<Target> now = focus_.get();
    const std::optional<std::uint64_t> id = now ? std::optional(id_of(*now)) : std::nullopt;
    const bool moved = std::exchange(focused_, id) != id, was_known = id && said_.contains(*id);
    const bool changed = rebuilt || said_.empty() || live.line != live_.line || live.typed != live_.typed;
    live_ = std::move(live);
    if (changed) say_news();
    if (!moved || !now || (changed && was_known)) return;
    if (!changed) hush();
    say(words_of(*now));
}

void Narrator::step(int direction) {
    std::vector<Target> all;
    for (Layer* layer : layers_.on_top()) {
        for (const auto& one : readable(*layer)) all.push_back(one.first);
    }
    if (all.empty()) return;
    const auto now = std::ranges::find(all, focus_.get());
    if (now != all.end()) {
        focus_.move_to(all[static_cast<std::size_t>(
            std::clamp<std::ptrdiff_t>(now - all.begin() + direction, 0, std::ssize(all) - 1))]);
    } else if (direction < 0 || !focus_.step({0, 1})) {
        focus_.move_to(all.back());
    }
    focused_.reset();
}

}  // namespace ssf::sdl
