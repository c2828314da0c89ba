#pragma once

// A screen as a tree of elements, for whatever draws it or reads it out. <ssf/layout.h> gives them their places.

#include <ssf/pause.h>
#include <ssf/style.h>

#include <optional>

namespace ssf {

struct Element {
    ElementKind kind = ElementKind::column;
    bool enabled = true;            // False while what it `needs` is.
    bool decides = false;           // A press is a decision.
    bool waits = false;             // That decision is not on offer just now.
    std::uint32_t descendants = 0;  // They follow it.
    std::uint32_t control = 0;      // For the game's own use.
    std::uint64_t id = 0;           // It goes by the element's place in the script and the values of its loops.
    Text text{};
    // A picture's path, a bar's or slider's number, a toggle's bool, a field's string, a key's name or a timer's time.
    Value value{};
    double min = 0, max = 1, step = 0;
    Style style{};
    Place place{};

    bool can_press() const { return is_control(kind) && enabled && !waits; }
    // The value of a bar, slider or timer.
    double number() const;
    // The nearest value that a slider can have.
    Value snapped(double wanted) const;
};

struct ScreenTree {
    enum class Use : std::uint8_t { shown, run, opened };
    struct Failure {
        Place place;
        std::string cause;
    };

    std::string name;
    Use use = Use::shown;
    bool active = true;  // False for one that is only seen, while a press of its own plays out.
    // In the order written. The first is a column as large as the window, which holds the rest.
    std::vector<Element> elements{};
    std::optional<Failure> failure{};  // A story error. The tree is then empty.
};

// `FILE:LINE: CAUSE`
std::string to_string(const ScreenTree::Failure& failure);

}  // namespace ssf
