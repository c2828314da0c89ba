#pragma once

// What a script says of maps and their objects.

#include "compiler/check/context.h"

namespace ssf::checking {

// Reads the map, and gives the name that it has in the story.
Typed map_named(Context& context, const ast::Expr& name);

// `written` and `values` have an entry for each parameter. A constant that names an object is put in NFC.
void note_map_command(World& world, RunSymbol& command, std::span<const ast::Expr* const> written,
                      std::vector<Typed>& values);

// Fills in what an option's `object=` and `touch` say.
void note_walk(Context& context, const ast::Option& option, abi::Option& row);

// Reports each object that no map has, and marks those that the script may close.
void check_map_mentions(World& world);

}  // namespace ssf::checking
