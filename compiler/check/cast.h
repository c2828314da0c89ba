#pragma once

// The declaration of a character.

#include "compiler/check/world.h"

namespace ssf::checking {

void settle_character(World& world, RunSymbol& symbol);
// Under graphics/, with its last slash.
std::string faces_folder(World& world, const RunSymbol& character);
// Null unless it is a `layer` in a character's block.
const ast::Run* layer_line(const ast::Statement& statement);

}  // namespace ssf::checking
