#include "compiler/tools/strings/keys.h"

#include <bit>

#include "runtime/value/hash.h"

namespace ssf::strings {

std::vector<std::uint32_t> first_equals(const Keys& keys) {
    constexpr std::uint32_t kFree = UINT32_MAX;
    // All the hashes first, so that the processor can wait for several slots at once.
    std::vector<std::uint32_t> hashes(keys.count), firsts(keys.count);
    for (std::size_t at = 0; at < keys.count; ++at) {
        const Key key = keys.at(at);
        hashes[at] = key_of(key.id, hash_bytes(key.context));
    }
    std::vector<std::uint32_t> slots(std::bit_ceil(2 * keys.count + 1), kFree);
    for (std::uint32_t at = 0; at < keys.count; ++at) {
        for (std::size_t probe = hashes[at];; ++probe) {
            std::uint32_t& slot = slots[probe & (slots.size() - 1)];
            if (slot == kFree) slot = at;
            firsts[at] = slot;
            if (slot == at || (hashes[slot] == hashes[at] && keys.at(slot) == keys.at(at))) break;
        }
    }
    return firsts;
}

}  // namespace ssf::strings
