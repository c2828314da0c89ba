#include "runtime/core/machine/items.h"

#include <iterator>
#include <utility>

namespace ssf::core::items {
namespace {

constexpr std::size_t kFanOut = 64;

// About the memory that it takes.
std::size_t weight_of(const Datum& item) {
    constexpr std::size_t kItemBytes = 24, kBoxBytes = 128;
    return kItemBytes + (item.box.empty() ? 0 : kBoxBytes + item.box.bytes());
}

// A child's scalar is its count. `index` is made that child's own. With `or_end`, it may be just past the child.
std::size_t child_for(std::span<const Datum> children, std::size_t& index, bool or_end) {
    std::size_t child = 0;
    for (;
         child + 1 < children.size() && index >= static_cast<std::size_t>(children[child].scalar.i) + (or_end ? 1 : 0);
         ++child)
        index -= static_cast<std::size_t>(children[child].scalar.i);
    return child;
}

Datum as_child(Box node) {
    const auto count = static_cast<std::int64_t>(node.count());
    return {{.i = count}, std::move(node)};
}

Box split_off_half(Box::Contents& left) {
    Box half;
    Box::Contents& right = half.edit();
    const auto middle = left.items.begin() + kFanOut / 2;
    right.items.assign(std::make_move_iterator(middle), std::make_move_iterator(left.items.end()));
    left.items.erase(middle, left.items.end());
    left.items.shrink_to_fit();
    right.height = left.height;
    for (const Datum& item : right.items) {
        right.count += left.height > 1 ? item.box.count() : 1;
        right.nested_bytes += left.height > 1 ? item.box.bytes() : weight_of(item);
    }
    left.count -= right.count;
    left.nested_bytes -= right.nested_bytes;
    return half;
}

// Returns the node's second half if it grew too large.
Box insert_below(Box& box, std::size_t index, std::span<Datum> added, std::size_t weight) {
    Box::Contents& node = box.edit();
    if (node.height > 1) {
        const bool at_end = index == node.count;
        const std::size_t child = at_end ? node.items.size() - 1 : child_for(node.items, index, true);
        Box& below = node.items[child].box;
        Box half = insert_below(below, at_end ? below.count() : index, added, weight);
        node.items[child].scalar.i = static_cast<std::int64_t>(below.count());
        if (!half.empty())
            node.items.insert(node.items.begin() + static_cast<std::ptrdiff_t>(child) + 1, as_child(std::move(half)));
    } else {
        node.height = 1;
        node.items.insert(node.items.begin() + static_cast<std::ptrdiff_t>(index),
                          std::make_move_iterator(added.begin()), std::make_move_iterator(added.end()));
    }
    node.count += added.size();
    node.nested_bytes += weight;
    return node.items.size() > kFanOut ? split_off_half(node) : Box();
}

// Returns the weight of the item that was there.
std::size_t replace_below(Box& box, std::size_t index, Datum& value, std::size_t weight) {
    Box::Contents& node = box.edit();
    const std::size_t child = node.height > 1 ? child_for(node.items, index, false) : index;
    const std::size_t old = node.height > 1 ? replace_below(node.items[child].box, index, value, weight)
                                            : weight_of(std::exchange(node.items[child], std::move(value)));
    node.nested_bytes += weight - old;
    return old;
}

// Nodes are not merged: one that is left empty goes. Returns the item's weight.
std::size_t erase_below(Box& box, std::size_t index) {
    Box::Contents& node = box.edit();
    const std::size_t child = node.height > 1 ? child_for(node.items, index, false) : index;
    Datum& below = node.items[child];
    const std::size_t weight = node.height > 1 ? erase_below(below.box, index) : weight_of(below);
    if (node.height == 1 || --below.scalar.i == 0)
        node.items.erase(node.items.begin() + static_cast<std::ptrdiff_t>(child));
    --node.count;
    node.nested_bytes -= weight;
    return weight;
}

}  // namespace

const Datum& at(const Box& box, std::size_t index) {
    const Box* node = &box;
    while (node->height() > 1) node = &node->items()[child_for(node->items(), index, false)].box;
    return node->items()[index];
}

void insert(Box& box, std::size_t index, std::span<Datum> added) {
    if (box.height() == 0) box = {};
    std::size_t weight = 0;
    for (const Datum& item : added) weight += weight_of(item);
    Box half = insert_below(box, index, added, weight);
    if (half.empty()) return;
    Box root;
    Box::Contents& contents = root.edit();
    contents.height = box.height() + 1;
    contents.count = box.count() + half.count();
    contents.nested_bytes = box.bytes() + half.bytes();
    contents.items = {as_child(std::move(box)), as_child(std::move(half))};
    box = std::move(root);
}

void append(Box& box, Datum added) { insert(box, box.count(), {&added, 1}); }

void replace(Box& box, std::size_t index, Datum value) { replace_below(box, index, value, weight_of(value)); }

void erase(Box& box, std::size_t index, std::size_t count) {
    for (; count > 0; --count) erase_below(box, index);
    if (box.count() == 0) box = {};
}

std::vector<Datum> flat(const Box& box) {
    std::vector<Datum> all;
    all.reserve(box.count());
    each(box, [&](const Datum& item) { all.push_back(item); });
    return all;
}

Box of(std::vector<Datum> all) {
    Box box;
    for (Datum& item : all) append(box, std::move(item));
    return box;
}

}  // namespace ssf::core::items
