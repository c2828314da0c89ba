#pragma once

// The names given with `was`, by which old saves know things.

#include "compiler/check/world.h"

namespace ssf::checking {

// Returns them as the ABI lists them.
abi::Str note_old_names(World& world, std::string_view name, const std::vector<ast::Name>& was);
// Each with that before and after it.
abi::Str derived_old_names(World& world, abi::Str was, std::string_view prefix, std::string_view suffix);
// For an action whose name is made from its owner's.
void inherit_old_names(World& world, Word action, Word owner);

void declare_renamed_tags(World& world);
// An old name that is in use again, or claimed twice, would send old saves to the wrong place.
void check_old_names(World& world);

}  // namespace ssf::checking
