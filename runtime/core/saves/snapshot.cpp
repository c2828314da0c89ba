#include "runtime/core/saves/snapshot.h"

#include <algorithm>

namespace ssf::core {
namespace {

std::uint64_t joined(Word high, Word low) { return std::uint64_t{high} << 32U | low; }

template <class Item, class Key>
void complete(std::vector<Item>& part, const std::vector<Item>& whole, const Key& key) {
    std::vector<std::uint64_t> held(part.size());
    std::ranges::transform(part, held.begin(), key);
    std::sort(held.begin(), held.end());
    for (const Item& item : whole) {
        if (!std::binary_search(held.begin(), held.end(), key(item))) part.push_back(item);
    }
}

}  // namespace

Snapshot completed(Snapshot part, const Snapshot& whole) {
    // Tags belong to no scene, so that half of the key is free to tell them from variables.
    complete(part.values, whole.values, [](const SavedValue& one) {
        return joined(one.name.is_tag ? kNone : one.name.keys.scene, one.name.keys.name);
    });
    complete(part.visits, whole.visits, [](const SavedVisits& one) { return one.scene; });
    complete(part.once, whole.once, [](const SavedOnce& one) { return joined(one.choice, one.option); });
    complete(part.draws, whole.draws, [](const auto& one) { return one.first; });
    complete(part.recalls, whole.recalls, [](const auto& one) { return one.first; });
    complete(part.sceneries, whole.sceneries, [](const SavedScenery& one) { return one.scene; });
    if (!part.dialogs) part.dialogs = whole.dialogs;
    if (!part.music) part.music = whole.music;
    return part;
}

}  // namespace ssf::core
