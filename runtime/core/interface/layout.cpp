// Widths come first, because the height of text depends on them. Each axis takes a pass up the tree, for what elements
// want, and a pass down it, for what they get.

#include <ssf/layout.h>

#include "runtime/core/interface/sizing.h"

namespace ssf {
namespace core {
namespace {

// What stands beside the words of a toggle or slider, and what a field or bar takes if it is not stretched.
constexpr float kToggleWidth = 52, kToggleHeight = 24, kTrackWidth = 180;
// A list is not squeezed to less.
constexpr float kLeastScroll = 40;
constexpr float kSlack = 0.5F;

struct Node {
    Sizing sizing;
    Both<float> want{}, least{};  // With padding.
    Both<float> at{}, size{};     // From the parent's corner.
    Point natural{};              // Of its words or its picture.
    bool starts_line = true;
};

class Layouter {
public:
    Layouter(const ScreenTree& tree, const Viewport& viewport, Measurer& measurer)
        : elements_(tree.elements), viewport_(viewport), measurer_(measurer), places_(out_.places) {}

    ScreenLayout run() {
        if (elements_.empty()) return {};
        read_styles();
        nodes_[0].size = {viewport_.size.x, viewport_.size.y};
        for (const Axis axis : {across, down}) {
            for (std::size_t at = elements_.size(); at-- > 1;) measure(at, axis);
            for (std::size_t at = 0; at < elements_.size(); ++at) {
                if (elements_[at].descendants > 0) place_children(at, axis);
            }
        }
        for (std::size_t at = 0; at < elements_.size(); ++at) finish(at);
        return std::move(out_);
    }

private:
    using Line = std::span<const std::size_t>;

    ElementKind kind(std::size_t at) const { return elements_[at].kind; }
    bool is_side_by_side(std::size_t at) const { return kind(at) == ElementKind::row || kind(at) == ElementKind::grid; }
    bool is_upright(std::size_t at) const { return !is_side_by_side(at) && kind(at) != ElementKind::stack; }
    float inner(std::size_t at, Axis axis) const {
        return std::max(nodes_[at].size[axis] - 2 * nodes_[at].sizing.padding[axis], 0.0F);
    }
    const Lettering& lettering(std::size_t at) const { return out_.letterings[places_[at].lettering]; }

    void read_styles() {
        static const Defaults none;
        const Defaults& defaults = viewport_.defaults != nullptr ? *viewport_.defaults : none;
        std::array<Sizing, kElements.size()> usual;
        std::array<bool, kElements.size()> of_text{};
        for (std::size_t at = 0; at < usual.size(); ++at) of_text[at] = usual[at].add(defaults.kinds[at]);
        add_lettering(defaults.root, out_.letterings.emplace_back());
        places_.resize(elements_.size());
        nodes_.reserve(elements_.size());
        std::size_t parent = 0;
        for (std::size_t at = 0; at < elements_.size(); ++at) {
            while (at > parent + elements_[parent].descendants) parent = places_[parent].parent;
            const Element& element = elements_[at];
            Node& node = nodes_.emplace_back(Node{usual[static_cast<std::size_t>(element.kind)]});
            Placed& placed = places_[at];
            placed.parent = static_cast<std::uint32_t>(parent);
            placed.lettering = places_[parent].lettering;
            if (node.sizing.add(element.style) || of_text[static_cast<std::size_t>(element.kind)]) {
                Lettering own = lettering(parent);
                add_lettering(defaults.of(element.kind), own);
                add_lettering(element.style, own);
                if (own != out_.letterings.back()) out_.letterings.push_back(std::move(own));
                placed.lettering = static_cast<std::uint32_t>(out_.letterings.size() - 1);
            }
            sort_element(at);
            if (element.descendants > 0) parent = at;
        }
        nodes_[0].sizing.align = Alignment::start;
    }

    void sort_element(std::size_t at) {
        Placed& placed = places_[at];
        Sizing& sizing = nodes_[at].sizing;
        const bool is_unseen =
            kind(at) == ElementKind::press || kind(at) == ElementKind::key || kind(at) == ElementKind::timer;
        if (kind(at) == ElementKind::press || (is_control(kind(at)) && !is_unseen))
            places_[is_unseen ? placed.parent : at].control = static_cast<std::uint32_t>(at);
        if (kind(at) == ElementKind::spacer && sizing.grow == 0 && !sizing.size[across].given() &&
            !sizing.size[down].given())
            sizing.grow = 1;
        if (kind(at) == ElementKind::toggle || kind(at) == ElementKind::slider || kind(at) == ElementKind::field)
            sizing.lines = 1;
        const std::optional<Rect> sprite = sizing.sprite != nullptr ? measurer_.sprite(*sizing.sprite) : std::nullopt;
        if (sprite) {
            placed.rect = *sprite;
            sizing.size = {{{Length::Unit::units, sprite->w}, {Length::Unit::units, sprite->h}}};
        }
        placed.hidden = is_unseen || places_[placed.parent].hidden || (sizing.sprite != nullptr && !sprite);
        placed.padding = {sizing.padding[across], sizing.padding[down]};
        placed.lines = sizing.lines;
    }

    // Leaves in `flow_` and `floating_` the children that take room.
    void list_children(std::size_t at) {
        flow_.clear();
        floating_.clear();
        for (std::size_t child = at + 1; child <= at + elements_[at].descendants;
             child += 1 + elements_[child].descendants) {
            if (!places_[child].hidden) (nodes_[child].sizing.floats() ? floating_ : flow_).push_back(child);
        }
    }

    template <class Each>
    void for_each_line(const Each& each) const {
        for (std::size_t first = 0, end = 0; first < flow_.size(); first = end) {
            for (end = first + 1; end < flow_.size() && !nodes_[flow_[end]].starts_line;) ++end;
            each(Line(flow_).subspan(first, end - first));
        }
    }

    // What the element asks of a container that is `whole` long.
    Share share_of(std::size_t at, Axis axis, std::optional<float> whole) const {
        const Node& node = nodes_[at];
        const std::optional<float> given = node.sizing.size[axis].of(whole);
        const float size = node.sizing.bounded(axis, given.value_or(node.want[axis]), whole);
        const float least = std::max(node.least[axis], node.sizing.least[axis].of(whole).value_or(0));
        return {size, given ? size : std::min(size, least), node.sizing.grow};
    }

    Share highest(Line line, std::optional<float> whole) const {
        Share most;
        for (const std::size_t child : line) {
            const Share one = share_of(child, down, whole);
            most = {std::max(most.size, one.size), std::max(most.least, one.least), one.grow};
        }
        return most;
    }

    void measure(std::size_t at, Axis axis) {
        if (places_[at].hidden) return;
        Node& node = nodes_[at];
        const Sizing& sizing = node.sizing;
        const Share content = is_container(kind(at)) ? (axis == across ? width_of_children(at) : height_of_children(at))
                              : axis == across       ? own_width(at)
                                                     : own_height(at);
        node.want[axis] = content.size + 2 * sizing.padding[axis];
        node.least[axis] = content.least + 2 * sizing.padding[axis];
        if (sizing.aspect <= 0) return;
        if (axis == down) node.want[down] = node.size[across] / sizing.aspect;
        if (const auto height = sizing.size[down].of({}); height && axis == across)
            node.want[across] = *height * sizing.aspect;
    }

    Share own_width(std::size_t at) {
        Node& node = nodes_[at];
        if (kind(at) == ElementKind::spacer) return {};
        if (kind(at) == ElementKind::bar || kind(at) == ElementKind::field) return {kTrackWidth};
        if (kind(at) == ElementKind::picture) {
            // A picture whose size does not matter is not read until it is seen.
            if (node.sizing.aspect <= 0 && !(node.sizing.size[across].given() && node.sizing.size[down].given()))
                node.natural = measurer_.picture(elements_[at]);
            const std::optional<float> height = node.sizing.size[down].of({});
            return {height && node.natural.y > 0 ? *height * node.natural.x / node.natural.y : node.natural.x};
        }
        node.natural = measurer_.text(elements_[at], lettering(at), Measurer::kUnbounded);
        return {node.natural.x + (kind(at) == ElementKind::toggle   ? kToggleWidth
                                  : kind(at) == ElementKind::slider ? kTrackWidth
                                                                    : 0)};
    }

    Share own_height(std::size_t at) {
        const Node& node = nodes_[at];
        const Sizing& sizing = node.sizing;
        const float width = inner(at, across), line = lettering(at).size * lettering(at).line_height;
        if (kind(at) == ElementKind::spacer || kind(at) == ElementKind::bar) return {};
        if (kind(at) == ElementKind::picture) {
            const float scaled = sizing.size[across].given() ? width : std::min(width, node.natural.x);
            return {node.natural.x > 0 ? scaled * node.natural.y / node.natural.x : 0};
        }
        float height = line;
        if (sizing.lines != 1)
            height = node.natural.x <= width + kSlack ? node.natural.y
                                                      : measurer_.text(elements_[at], lettering(at), width).y;
        if (sizing.lines > 1) height = std::min(height, line * static_cast<float>(sizing.lines));
        if (kind(at) == ElementKind::toggle || kind(at) == ElementKind::slider)
            height = std::max(height, kToggleHeight);
        return {height, sizing.typed || sizing.lines > 1 ? std::min(height, line) : height};
    }

    Share width_of_children(std::size_t at) {
        list_children(at);
        const Sizing& sizing = nodes_[at].sizing;
        Share sum, most;
        for (const std::size_t child : flow_) {
            const Share one = share_of(child, across, {});
            const float gap = child == flow_.front() ? 0 : sizing.gap;
            sum = {sum.size + gap + one.size, sum.least + gap + one.least};
            most = {std::max(most.size, one.size), std::max(most.least, one.least)};
        }
        if (kind(at) == ElementKind::grid)
            return {(most.size + sizing.gap) * static_cast<float>(sizing.columns) - sizing.gap};
        return kind(at) != ElementKind::row ? most : sizing.wrap ? Share{sum.size, most.least} : sum;
    }

    Share height_of_children(std::size_t at) {
        list_children(at);
        Share sum;
        for_each_line([&](Line line) {
            const Share one = highest(line, {});
            const float gap = line.front() == flow_.front() ? 0 : nodes_[at].sizing.gap;
            sum = {sum.size + gap + one.size, sum.least + gap + one.least};
        });
        if (kind(at) == ElementKind::scroll) sum.least = std::min(sum.size, kLeastScroll);
        return sum;
    }

    // Gives each of `shares_` its size, and calls `put` with its index and start. Returns the room that is left.
    template <class Put>
    float spread(std::size_t at, Axis axis, Justification justify, const Put& put) {
        const Sizing& sizing = nodes_[at].sizing;
        const auto gaps = static_cast<float>(shares_.size() - 1);
        const float left = share_out(shares_, inner(at, axis) - sizing.gap * gaps), spare = std::max(left, 0.0F);
        const float gap = sizing.gap + (justify == Justification::between && gaps > 0 ? spare / gaps : 0);
        float start = sizing.padding[axis] + (justify == Justification::center ? spare / 2
                                              : justify == Justification::end  ? spare
                                                                               : 0);
        for (std::size_t index = 0; index < shares_.size(); start += shares_[index++].size + gap) put(index, start);
        return left;
    }

    // Puts a child in a band that is `room` wide.
    void put_within(std::size_t child, Axis axis, float start, float room, Alignment usual) {
        Node& node = nodes_[child];
        const float whole = inner(places_[child].parent, axis);
        const Share share = share_of(child, axis, whole);
        const Alignment align = node.sizing.align_self.value_or(usual);
        const bool stretches = align == Alignment::stretch && !node.sizing.size[axis].given();
        const float size = stretches ? node.sizing.bounded(axis, room, whole) : share.size;
        node.size[axis] = std::min(size, axis == across ? room : std::max(room, share.least));
        const float spare = std::max(room - node.size[axis], 0.0F);
        node.at[axis] = start + (align == Alignment::center ? spare / 2 : align == Alignment::end ? spare : 0);
    }

    void put_along(std::size_t child, Axis axis, float start, float size) {
        Node& node = nodes_[child];
        node.at[axis] = start;
        node.size[axis] = node.sizing.bounded(axis, size, inner(places_[child].parent, axis));
    }

    void place_children(std::size_t at, Axis axis) {
        list_children(at);
        if (!flow_.empty()) axis == across ? place_across(at) : place_down(at);
        for (const std::size_t child : floating_) place_floating(child, axis);
    }

    void place_across(std::size_t at) {
        const Sizing& sizing = nodes_[at].sizing;
        const float room = inner(at, across);
        const auto columns = static_cast<std::size_t>(sizing.columns);
        const float cell = (room + sizing.gap) / static_cast<float>(columns);
        float used = 0;
        for (std::size_t index = 0; index < flow_.size(); ++index) {
            const std::size_t child = flow_[index];
            bool& starts_line = nodes_[child].starts_line;
            if (kind(at) == ElementKind::grid) {
                starts_line = index % columns == 0;
                put_within(child, across, sizing.padding[across] + cell * static_cast<float>(index % columns),
                           std::max(cell - sizing.gap, 0.0F), sizing.align);
            } else if (kind(at) == ElementKind::row) {
                const float width = share_of(child, across, room).size;
                starts_line = index == 0 || (sizing.wrap && used + width > room + kSlack);
                used = (starts_line ? 0 : used) + width + sizing.gap;
            } else {
                starts_line = index == 0 || is_upright(at);
                put_within(child, across, sizing.padding[across], room, sizing.align);
            }
        }
        if (kind(at) != ElementKind::row) return;
        for_each_line([&](Line line) {
            shares_.clear();
            for (const std::size_t child : line) shares_.push_back(share_of(child, across, room));
            const auto put = [&](std::size_t index, float start) {
                put_along(line[index], across, start, shares_[index].size);
            };
            if (spread(at, across, sizing.justify.value_or(Justification::start), put) < -kSlack)
                places_[at].overflows = true;
        });
    }

    void place_down(std::size_t at) {
        const Sizing& sizing = nodes_[at].sizing;
        const float room = inner(at, down);
        const bool is_one_line = kind(at) == ElementKind::stack || (kind(at) == ElementKind::row && !sizing.wrap);
        const bool is_even = kind(at) == ElementKind::grid && sizing.rows > 0;
        shares_.clear();
        lines_.clear();
        for_each_line([&](Line line) {
            Share share = highest(line, room);
            if (!is_upright(at)) share.grow = is_one_line ? 1 : 0;
            if (is_even)
                share.size = share.least =
                    std::max((room + sizing.gap) / static_cast<float>(sizing.rows) - sizing.gap, 0.0F);
            if (kind(at) == ElementKind::scroll) share.least = share.size;
            shares_.push_back(share);
            lines_.push_back(line);
        });
        // A stack has no main axis, so `justify` is for up and down.
        constexpr std::array kAsAlignment = {Alignment::start, Alignment::center, Alignment::end, Alignment::stretch};
        const Alignment align = kind(at) == ElementKind::stack && sizing.justify
                                    ? kAsAlignment[static_cast<std::size_t>(*sizing.justify)]
                                    : sizing.align;
        const Justification justify =
            is_upright(at) ? sizing.justify.value_or(Justification::start) : Justification::start;
        const float left = spread(at, down, justify, [&](std::size_t index, float start) {
            if (is_upright(at)) return put_along(lines_[index].front(), down, start, shares_[index].size);
            for (const std::size_t child : lines_[index]) put_within(child, down, start, shares_[index].size, align);
        });
        if (left >= -kSlack) return;
        if (kind(at) == ElementKind::scroll) places_[at].most_scroll = -left;
        places_[at].overflows = kind(at) != ElementKind::scroll;
    }

    void place_floating(std::size_t child, Axis axis) {
        Node& node = nodes_[child];
        const Sizing& sizing = node.sizing;
        const float whole = nodes_[places_[child].parent].size[axis];
        const auto point = [axis](std::uint8_t which) {
            return static_cast<float>(axis == across ? which % 3 : which / 3) / 2;
        };
        const Share share = share_of(child, axis, whole);
        // One that stands beside its container may be larger than that.
        const float room = sizing.pivot || sizing.is_exact() ? nodes_[0].size[axis] : whole;
        node.size[axis] = std::min(share.size, std::max(room, share.least));
        node.at[axis] = whole * point(sizing.anchor.value_or(0)) + sizing.offset[axis].of(whole).value_or(0) -
                        node.size[axis] * point(sizing.pivot.value_or(sizing.anchor.value_or(0)));
    }

    void finish(std::size_t at) {
        const Node& node = nodes_[at];
        Placed& placed = places_[at];
        if (placed.hidden || node.sizing.sprite != nullptr) return;
        const Rect outer = at > 0 ? places_[placed.parent].rect : Rect{0, 0, viewport_.size.x, viewport_.size.y};
        const bool mirrored = viewport_.right_to_left && !node.sizing.is_exact();
        placed.rect = {mirrored ? outer.right() - node.at[across] - node.size[across] : outer.x + node.at[across],
                       outer.y + node.at[down], node.size[across], node.size[down]};
        if (!is_container(kind(at)))
            placed.overflows = node.least[down] > node.size[down] + std::max(2 * placed.padding.y, kSlack);
        // A tip at the edge of the window is kept inside it.
        if (!node.sizing.pivot || placed.parent != 0) return;
        placed.rect.x = std::max(std::min(placed.rect.x, viewport_.size.x - placed.rect.w), 0.0F);
        placed.rect.y = std::max(std::min(placed.rect.y, viewport_.size.y - placed.rect.h), 0.0F);
    }

    const std::vector<Element>& elements_;
    const Viewport& viewport_;
    Measurer& measurer_;
    ScreenLayout out_;
    std::vector<Placed>& places_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> flow_, floating_;
    std::vector<Line> lines_;
    std::vector<Share> shares_;
};

// Text is measured at the size at which it will be drawn, so that it wraps alike.
class Zoomed : public Measurer {
public:
    Zoomed(Measurer& real, const Viewport& viewport) : real_(real), zoom_(viewport.zoom), origin_(viewport.origin) {}

    Point text(const Element& element, const Lettering& lettering, float width) override {
        Lettering drawn = lettering;
        drawn.size *= zoom_;
        const Point size = real_.text(element, drawn, width == kUnbounded ? width : width * zoom_);
        return {size.x / zoom_, size.y / zoom_};
    }
    Point picture(const Element& element) override { return real_.picture(element); }
    std::optional<Rect> sprite(std::string_view name) override {
        const std::optional<Rect> rect = real_.sprite(name);
        return rect ? std::optional(scaled(rect->moved(-origin_.x, -origin_.y), 1 / zoom_)) : rect;
    }

    ScreenLayout apply(ScreenLayout layout) const {
        for (Lettering& one : layout.letterings) one.size *= zoom_;
        for (Placed& one : layout.places) {
            one.rect = scaled(one.rect, zoom_).moved(origin_.x, origin_.y);
            one.padding = {one.padding.x * zoom_, one.padding.y * zoom_};
            one.most_scroll *= zoom_;
        }
        return layout;
    }

private:
    static Rect scaled(const Rect& rect, float by) { return {rect.x * by, rect.y * by, rect.w * by, rect.h * by}; }

    Measurer& real_;
    float zoom_;
    Point origin_;
};

}  // namespace
}  // namespace core

ScreenLayout lay_out(const ScreenTree& tree, const Viewport& viewport, Measurer& measurer) {
    if (viewport.zoom == 1 && viewport.origin == Point{}) return core::Layouter(tree, viewport, measurer).run();
    core::Zoomed zoomed(measurer, viewport);
    return zoomed.apply(core::Layouter(tree, viewport, zoomed).run());
}

}  // namespace ssf
