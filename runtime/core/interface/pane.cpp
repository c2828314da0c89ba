#include <ssf/layout.h>

#include <utility>

namespace ssf {
namespace {

// A container with more children than this finds those in sight by bisection.
constexpr std::size_t kFewChildren = 32;

}  // namespace

struct Pane::Walk {
    const std::function<void(const Seen&)>&enter, &leave;
};

void Pane::show(ScreenTree tree, const Viewport& viewport, Measurer& measurer) {
    const std::optional<std::uint64_t> focused = focus ? std::optional(element(*focus).id) : std::nullopt;
    std::unordered_map<std::uint64_t, float> ends;
    for (const std::size_t at : scrolls_) ends[element(at).id] = place(at).most_scroll;
    tree_ = std::move(tree);
    layout_ = lay_out(tree_, viewport, measurer);
    right_to_left_ = viewport.right_to_left;
    focus = focused ? find(*focused) : std::nullopt;
    if (focus && place(*focus).hidden) focus.reset();

    auto before = std::exchange(offsets_, {});
    scrolls_.clear();
    for (std::size_t at = 0; at < size(); ++at) {
        if (element(at).kind != ElementKind::scroll) continue;
        scrolls_.push_back(at);
        const std::uint64_t id = element(at).id;
        const bool follows = element(at).style.flag(Property::start) && place(at).most_scroll > ends[id];
        scroll_to(at, follows ? place(at).most_scroll : before[id]);
    }
    index_rows();
}

void Pane::index_rows() {
    reaches_.resize(size());
    rows_.clear();
    for (std::size_t at = 0; at < size(); ++at) reaches_[at] = {place(at).rect.y, place(at).rect.bottom()};
    for (std::size_t at = size(); at-- > 1;) {
        if (place(at).hidden || clips(place(at).parent)) continue;
        Reach& outer = reaches_[place(at).parent];
        outer = {std::min(outer.top, reaches_[at].top), std::max(outer.bottom, reaches_[at].bottom)};
    }
    std::vector<Row> rows;
    for (std::size_t at = 0; at < size(); ++at) {
        if (element(at).descendants <= kFewChildren) continue;
        rows.clear();
        for (std::size_t child = at + 1; holds(at, child); child += 1 + element(child).descendants) {
            if (place(child).hidden) continue;
            const float lowest =
                std::max(reaches_[child].bottom, rows.empty() ? reaches_[child].bottom : rows.back().reach.bottom);
            rows.push_back({child, {reaches_[child].top, lowest}});
        }
        if (rows.size() <= kFewChildren) continue;
        for (std::size_t row = rows.size() - 1; row-- > 0;)
            rows[row].reach.top = std::min(rows[row].reach.top, rows[row + 1].reach.top);
        rows_[at] = rows;
    }
}

std::optional<std::size_t> Pane::find(std::uint64_t id) const {
    const auto found = std::ranges::find(tree_.elements, id, &Element::id);
    return found != tree_.elements.end() ? std::optional<std::size_t>(found - tree_.elements.begin()) : std::nullopt;
}

const Setting* Pane::setting(std::size_t at, Property property, When when) const {
    const Setting* own = element(at).style.find(property, when);
    return own == nullptr && control(at) != nullptr ? control(at)->style.find(property, when) : own;
}

bool Pane::flag(std::size_t at, Property property) const {
    const Setting* found = setting(at, property);
    return found != nullptr && found->number != 0;
}

bool Pane::clips(std::size_t at) const { return place(at).most_scroll > 0 || element(at).style.flag(Property::clip); }

Pane::Seen Pane::seen(std::size_t at) const {
    if (at == 0) return {0, place(0).rect, place(0).rect};
    const Seen outer = seen(place(at).parent);
    const float offset = place(outer.at).rect.y - outer.rect.y + scrolled(outer.at);
    return {at, place(at).rect.moved(0, -offset), clips(outer.at) ? outer.clip.within(outer.rect) : outer.clip};
}

void Pane::visit(const std::function<void(const Seen&)>& enter, const std::function<void(const Seen&)>& leave,
                 std::size_t from) const {
    if (from >= size()) return;
    const Seen first = seen(from);
    walk({enter, leave}, from, place(from).rect.y - first.rect.y, first.clip);
}

void Pane::walk(const Walk& how, std::size_t at, float offset, const Rect& clip) const {
    if (place(at).hidden || reaches_[at].bottom - offset < clip.y || reaches_[at].top - offset > clip.bottom()) return;
    const Seen own{at, place(at).rect.moved(0, -offset), clip};
    how.enter(own);
    const Rect inside = clips(at) ? clip.within(own.rect) : clip;
    offset += scrolled(at);
    if (const auto many = rows_.find(at); many != rows_.end()) {
        auto row = std::ranges::partition_point(many->second,
                                                [&](const Row& one) { return one.reach.bottom - offset < inside.y; });
        for (; row != many->second.end() && row->reach.top - offset <= inside.bottom(); ++row)
            walk(how, row->at, offset, inside);
    } else {
        for (std::size_t child = at + 1; holds(at, child); child += 1 + element(child).descendants)
            walk(how, child, offset, inside);
    }
    if (how.leave) how.leave(own);
}

float Pane::scrolled(std::size_t at) const {
    const auto found = place(at).most_scroll > 0 ? offsets_.find(element(at).id) : offsets_.end();
    return found != offsets_.end() ? found->second : 0;
}

bool Pane::scroll_to(std::size_t at, float offset) {
    offset = std::clamp(offset, 0.0F, place(at).most_scroll);
    return std::exchange(offsets_[element(at).id], offset) != offset;
}

void Pane::reveal(std::size_t at) {
    Rect rect = place(at).rect;
    for (std::size_t outer = at; outer != 0;) {
        outer = place(outer).parent;
        if (place(outer).most_scroll <= 0) continue;
        const Rect frame = place(outer).rect.inset(0, place(outer).padding.y);
        scroll_to(outer, std::min(rect.y - frame.y, std::max(scrolled(outer), rect.bottom() - frame.bottom())));
        rect.y -= scrolled(outer);
    }
}

}  // namespace ssf
