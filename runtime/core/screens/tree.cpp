#include "runtime/core/screens/tree.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/value/limits.h"

namespace ssf {

double Element::number() const {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? *real : 0;
}

Value Element::snapped(double wanted) const {
    // Past this, a double no longer holds every int.
    constexpr double kFarthest = 9e15;
    const double low = std::clamp(min, -kFarthest, kFarthest), high = std::clamp(max, low, kFarthest);
    const double on_step = step > 0 ? low + std::round((std::clamp(wanted, low, high) - low) / step) * step : wanted;
    const double within = std::clamp(on_step, low, high);
    if (std::holds_alternative<std::int64_t>(value)) return static_cast<std::int64_t>(std::llround(within));
    // So that three steps of 0.1 print as 0.3.
    constexpr double kDigits = 1e9;
    return std::abs(within) < 1e6 ? std::round(within * kDigits) / kDigits : within;
}

namespace core {
namespace {

// Saves hold the results, in view state.
std::uint64_t mixed_id(std::uint64_t id, std::uint64_t key) {
    const std::uint64_t product = (id ^ key) * 0x9E3779B97F4A7C15;
    return (product ^ product >> 29U) * 0xBF58476D1CE4E5B9 + id;
}

void require_order(bool holds) {
    if (!holds) throw StoryError{"a screen's elements are out of order"};
}

}  // namespace

TreeBuilder::TreeBuilder(Page& page, Word root)
    : elements_(page.tree.elements), controls_(page.controls), root_(root), scopes_{{mixed_id(0, root)}} {
    elements_.clear();
    controls_.clear();
    open(ElementKind::column, 0);
}

void TreeBuilder::require_room(std::size_t more) const {
    if (made_ + more > kMostElements)
        throw StoryError{"this screen has more than " + std::to_string(kMostElements) + " elements"};
    if (open_.size() + scopes_.size() > kDeepestElement) {
        throw StoryError{"this screen is nested more than " + std::to_string(kDeepestElement) +
                         " deep; does it use itself without end?"};
    }
}

Element& TreeBuilder::open(ElementKind kind, Word key) {
    require_room(1);
    ++made_;
    open_.push_back(elements_.size());
    Element& made = elements_.emplace_back();
    made.kind = kind;
    made.id = mixed_id(scopes_.back().id, key);
    // One that is never given a control cannot be pressed.
    made.enabled = !is_control(kind);
    return made;
}

void TreeBuilder::add(Control control) {
    current().control = static_cast<Word>(controls_.size());
    controls_.push_back(std::move(control));
}

void TreeBuilder::close() {
    require_order(open_.size() > 1);
    current().descendants = static_cast<Word>(elements_.size() - open_.back() - 1);
    open_.pop_back();
}

void TreeBuilder::lend() {
    const auto first = static_cast<std::ptrdiff_t>(open_.back());
    close();
    lent_.assign(std::make_move_iterator(elements_.begin() + first + 1), std::make_move_iterator(elements_.end()));
    elements_.erase(elements_.begin() + first, elements_.end());
}

void TreeBuilder::enter(std::uint64_t key, bool is_part) {
    require_room(0);
    std::uint64_t id = mixed_id(scopes_.back().id, key);
    // A list may hold a value twice.
    if (const Word twins = is_part ? 0 : twins_[id]++; twins > 0) id = mixed_id(id, twins);
    scopes_.push_back({id, is_part ? scopes_.size() : scopes_.back().part, std::exchange(lent_, {})});
}

void TreeBuilder::exit() {
    require_order(scopes_.size() > 1);
    scopes_.pop_back();
}

void TreeBuilder::put_content() {
    std::vector<Element> content = std::exchange(scopes_[scopes_.back().part].content, {});
    elements_.insert(elements_.end(), std::make_move_iterator(content.begin()), std::make_move_iterator(content.end()));
}

std::int64_t TreeBuilder::instance() const {
    const std::size_t part = scopes_.back().part;
    return static_cast<std::int64_t>(std::uint64_t{root_} << 32U | (part == 0 ? 0 : scopes_[part].id >> 32U));
}

void TreeBuilder::finish() {
    require_order(open_.size() == 1);
    elements_[0].descendants = static_cast<Word>(elements_.size() - 1);
}

}  // namespace core
}  // namespace ssf
