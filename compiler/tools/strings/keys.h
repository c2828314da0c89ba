#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace ssf::strings {

// What identifies an entry of a PO file.
struct Key {
    std::string_view context, id;
    bool is_plural = false;  // No part of its identity.

    bool operator==(const Key& other) const { return id == other.id && context == other.context; }
};

// A list of keys that stand in something else. Every compile asks about every line in every language, so nothing here
// copies a string or allocates a node.
struct Keys {
    std::size_t count;
    std::function<Key(std::size_t)> at;
};

template <class Entries>
Keys keys_of(const Entries& entries) {
    return {entries.size(), [&entries](std::size_t at) { return entries[at].key(); }};
}

inline Keys joined(const Keys& first, const Keys& second) {
    return {first.count + second.count,
            [first, second](std::size_t at) { return at < first.count ? first.at(at) : second.at(at - first.count); }};
}

// For each key, the index of the first that equals it.
std::vector<std::uint32_t> first_equals(const Keys& keys);

}  // namespace ssf::strings
