#pragma once

#include <cstdint>
#include <string_view>

namespace ssf {

// XXH3. Saves hold its results, so it must never change.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// The short form that names a statement in a save. Never 0, which stands for no statement.
inline std::uint32_t key_of(std::string_view bytes, std::uint64_t seed = 0) {
    const auto key = static_cast<std::uint32_t>(hash_bytes(bytes, seed));
    return key != 0 ? key : 1;
}

}  // namespace ssf
