#include "compiler/tools/strings/keys.h"

#include <bit>

#include "runtime/value/hash.h"

namespace ssf::strings {

std::vector<std::uint32_t> first_equals(const std::vector<Key>& keys) {
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t index = UINT32_MAX;
    };
    std::vector<Slot> slots(std::bit_ceil(2 * keys.size() + 1));
    std::vector<std::uint32_t> firsts(keys.size());
    for (std::uint32_t at = 0; at < keys.size(); ++at) {
        const std::uint32_t hash = key_of(keys[at].id, hash_bytes(keys[at].context));
        for (std::size_t probe = hash;; ++probe) {
            Slot& slot = slots[probe & (slots.size() - 1)];
            if (slot.index == UINT32_MAX) slot = {hash, at};
            firsts[at] = slot.index;
            if (slot.index == at || (slot.hash == hash && keys[slot.index] == keys[at])) break;
        }
    }
    return firsts;
}

}  // namespace ssf::strings
