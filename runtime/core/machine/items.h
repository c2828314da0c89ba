#pragma once

// What a collection or a record holds, in order; a map's keys and values in turn.
//
// They lie in a B+ tree of boxes. A change copies only the nodes on its way that are shared, so it takes logarithmic
// time even just after the state was copied.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "runtime/core/machine/datum.h"

namespace ssf::core::items {

// `index` is below the count.
const Datum& at(const Box& box, std::size_t index);

// These leave limits to the caller. Two items that are inserted together stay in one node.
void insert(Box& box, std::size_t index, std::span<Datum> added);
void append(Box& box, Datum added);
void replace(Box& box, std::size_t index, Datum value);
void erase(Box& box, std::size_t index, std::size_t count);

template <class Visit>
void each(const Box& box, const Visit& visit) {
    for (const Datum& item : box.items()) {
        if (box.height() > 1) {
            each(item.box, visit);
        } else {
            visit(item);
        }
    }
}

std::vector<Datum> flat(const Box& box);
Box of(std::vector<Datum> all);

struct Found {
    std::size_t index = 0;         // Where the key stands, or would go.
    const Datum* entry = nullptr;  // Null if it is not there.
};

// Among entries of `width` items, sorted by their first. `order(item)` is the sign of that item against the key.
template <class Order>
Found search(const Box& box, std::size_t width, const Order& order) {
    Found found;
    const Box* node = &box;
    while (node->height() > 1) {
        const std::span<const Datum> children = node->items();
        const auto after = std::partition_point(children.begin() + 1, children.end(), [&](const Datum& child) {
            const Datum* first = &child;
            for (abi::Word height = node->height(); height > 1; --height) first = first->box.items().data();
            return order(*first) <= 0;
        });
        for (auto child = children.begin(); child != after - 1; ++child)
            found.index += static_cast<std::size_t>(child->scalar.i);
        node = &after[-1].box;
    }
    const std::span<const Datum> leaf = node->height() == 1 ? node->items() : std::span<const Datum>();
    std::size_t low = 0;
    for (std::size_t high = leaf.size() / width; low < high && found.entry == nullptr;) {
        const std::size_t middle = (low + high) / 2;
        const int sign = order(leaf[middle * width]);
        if (sign == 0) found.entry = &leaf[middle * width];
        (sign > 0 ? high : low) = middle + (sign < 0 ? 1 : 0);
    }
    found.index += low * width;
    return found;
}

}  // namespace ssf::core::items
