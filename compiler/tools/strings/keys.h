#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace ssf::strings {

// What identifies an entry of a PO file.
struct Key {
    std::string_view context, id;

    bool operator==(const Key&) const = default;
};

// For each key, the index of the first that equals it. Every compile asks this of every line in every language,
// so it copies no string and allocates no node.
std::vector<std::uint32_t> first_equals(const std::vector<Key>& keys);

template <class Entries>
void append_keys(std::vector<Key>& keys, const Entries& entries) {
    keys.reserve(keys.size() + entries.size());
    for (const auto& entry : entries) keys.push_back({entry.context, entry.id});
}

}  // namespace ssf::strings
