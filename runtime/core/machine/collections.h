#pragma once

// Lists, sets and maps. An image's verifier cannot know what a box will hold, so these take any box as any type.

#include <optional>

#include "runtime/core/machine/items.h"
#include "runtime/core/machine/program.h"

namespace ssf::core {

// Of a collection's items, a map's key or value, or a record's field: whichever lies at `index` among the items.
abi::TypeId item_type(const abi::Story& story, abi::TypeId whole, std::size_t index = 0);

// How many items make one entry.
inline std::size_t width_of(abi::TypeId type) { return abi::kind_of(type) == abi::Type::map ? 2 : 1; }

// The first equal item of a list, or the entry of a set or a map.
items::Found find_entry(const abi::Story& story, abi::TypeId type, const Box& whole, const Datum& key);

// To the end of a list, or into its place in a set or a map. A map's entry is replaced.
void add_entry(const abi::Story& story, abi::TypeId type, Box& whole, Datum key, Datum value = {});

// The same for a run of items, as they lie in a collection of that type.
Box collect(const abi::Story& story, abi::TypeId type, std::vector<Datum> all);

bool is_within_limits(abi::TypeId type, const Box& whole);

// Throws StoryError.
void require_within_limits(abi::TypeId type, const Box& whole);

// A record with the default of each field.
std::vector<Datum> default_fields(const Program& program, abi::TypeId record);

}  // namespace ssf::core
