#pragma once

// The numbers that a state's key is made of.

#include "runtime/core/machine/data.h"

namespace ssf::explore {

inline void put(std::string& key, std::uint64_t number) { core::pack_number(number, key); }
inline std::uint64_t take(std::string_view& key) { return core::unpack_number(key); }

// One more than the index, so that kNone takes one byte.
inline void put_index(std::string& key, abi::Word index) { put(key, static_cast<abi::Word>(index + 1)); }
inline abi::Word take_index(std::string_view& key) { return static_cast<abi::Word>(take(key) - 1); }

}  // namespace ssf::explore
