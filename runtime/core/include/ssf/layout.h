#pragma once

// Gives the elements of a screen their places. Lengths are in units, of which a wide window is 720 high.

#include <ssf/geometry.h>
#include <ssf/screens.h>

#include <functional>
#include <span>
#include <unordered_map>

namespace ssf {

// How an element's text is set, with what it inherits.
struct Lettering {
    enum class Align : std::uint8_t { start, center, end, natural };
    std::string font = "interface";
    float size = 19, line_height = 1.35F, paragraph_gap = 0;
    bool bold = false;
    Align align = Align::start;

    bool operator==(const Lettering&) const = default;
};

// What only the host knows.
class Measurer {
public:
    static constexpr float kUnbounded = 1e9F;

    virtual ~Measurer() = default;
    // The size of the element's words, wrapped to that width.
    virtual Point text(const Element& element, const Lettering& lettering, float width) = 0;
    virtual Point picture(const Element& element) = 0;
    // Nothing if it is not on stage.
    virtual std::optional<Rect> sprite(std::string_view /*name*/) { return {}; }
};

// The properties that an element has unless it is given others.
struct Defaults {
    Style root;
    std::array<Style, kElements.size()> kinds;

    const Style& of(ElementKind kind) const { return kinds[static_cast<std::size_t>(kind)]; }
};

struct Viewport {
    Point size;
    bool right_to_left = false;
    const Defaults* defaults = nullptr;
    // What is laid out in `size` is then made `zoom` times as large, and moved to `origin`.
    float zoom = 1;
    Point origin{};
};

struct Placed {
    Rect rect;  // With nothing scrolled.
    Point padding;
    std::uint32_t parent = 0, lettering = 0;
    std::uint32_t control = 0;  // What a click on it presses: itself, its `press`, or with 0 nothing.
    int lines = 0;              // The most lines of text, or 0.
    float most_scroll = 0;
    bool hidden = false;     // It takes no room, as a `key` does not.
    bool overflows = false;  // What is in it does not fit.
};

struct ScreenLayout {
    std::vector<Placed> places;  // One for each element.
    std::vector<Lettering> letterings;
};

ScreenLayout lay_out(const ScreenTree& tree, const Viewport& viewport, Measurer& measurer);

// A screen that is up: its layout, how far its lists are scrolled, and its focus. Elements go by their indexes.
class Pane {
public:
    struct Seen {
        std::size_t at = 0;
        Rect rect, clip;
    };

    // Focus and scroll stay with the elements of the same ids.
    void show(ScreenTree tree, const Viewport& viewport, Measurer& measurer);

    const ScreenTree& tree() const { return tree_; }
    const Element& element(std::size_t at) const { return tree_.elements[at]; }
    const Placed& place(std::size_t at) const { return layout_.places[at]; }
    const Lettering& lettering(std::size_t at) const { return layout_.letterings[place(at).lettering]; }
    std::size_t size() const { return tree_.elements.size(); }
    bool right_to_left() const { return right_to_left_; }
    std::optional<std::size_t> find(std::uint64_t id) const;
    bool holds(std::size_t outer, std::size_t at) const {
        return at >= outer && at <= outer + element(outer).descendants;
    }
    // The control that it stands for, or null.
    const Element* control(std::size_t at) const {
        return place(at).control != 0 ? &element(place(at).control) : nullptr;
    }
    // A property of the element, or of its `press`.
    const Setting* setting(std::size_t at, Property property, When when = When::always) const;
    bool flag(std::size_t at, Property property) const;

    Seen seen(std::size_t at) const;
    // Goes through what can be seen, from the back; the cost does not grow with what is scrolled out of sight.
    void visit(const std::function<void(const Seen&)>& enter, const std::function<void(const Seen&)>& leave = {},
               std::size_t from = 0) const;

    // The `scroll`s, in order.
    const std::vector<std::size_t>& scrolls() const { return scrolls_; }
    float scrolled(std::size_t at) const;
    // False if it is there already.
    bool scroll_to(std::size_t at, float offset);
    // Scrolls until it can be seen.
    void reveal(std::size_t at);

    std::optional<std::size_t> focus;

private:
    struct Reach {
        float top = 0, bottom = 0;
    };
    // A child, with how high any from it on reaches, and how low any up to it.
    struct Row {
        std::size_t at = 0;
        Reach reach;
    };
    struct Walk;

    bool clips(std::size_t at) const;
    void index_rows();
    void walk(const Walk& how, std::size_t at, float offset, const Rect& clip) const;

    ScreenTree tree_;
    ScreenLayout layout_;
    bool right_to_left_ = false;
    std::vector<std::size_t> scrolls_;
    std::unordered_map<std::uint64_t, float> offsets_;
    std::vector<Reach> reaches_;
    std::unordered_map<std::size_t, std::vector<Row>> rows_;  // Of the containers with many children.
};

// An element of one of the panes that take input together.
struct Spot {
    Pane* pane = nullptr;
    std::size_t at = 0;

    bool operator==(const Spot&) const = default;
};

// Whether keys can move to it.
bool takes_focus(const Pane& pane, std::size_t at);
// Where an arrow key leads. With no `from`, that is the first control.
std::optional<Spot> step_focus(std::span<Pane* const> panes, std::optional<Spot> from, Point direction);

}  // namespace ssf
