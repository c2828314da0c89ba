#pragma once

// Gathers what the story declares, and works out its variables and signatures.

#include "compiler/check/world.h"

namespace ssf::checking {

void declare(World& world);

// Of an enum or a table. Returns its part of the type.
abi::TypePart add_member(World& world, TypeSymbol& symbol, std::string_view type, const ast::Name& name,
                         const std::vector<ast::Name>& was);

// Each works its symbol out on first use.
const Typed& value_of(World& world, ValueSymbol& symbol);
const std::vector<ParameterSymbol>& parameters_of(World& world, RunSymbol& symbol);

}  // namespace ssf::checking
