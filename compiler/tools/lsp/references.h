#pragma once

#include <cstdint>
#include <vector>

#include "compiler/tools/lsp/project.h"

namespace ssf::lsp {

// Null if the cursor is on no name.
const NameIndex::Use* use_at(const NameIndex& index, Span cursor);

// The word at the cursor, outside strings and comments; without a source if there is none.
Span word_at(Span cursor);
// For a line that does not parse or check, and so has no uses: the nearest declaration with the word's name.
const Declaration* guess_at(Project& project, Span word);

// All the places of one name.
struct References {
    // Several where an action that `call_extern` copies uses the name of each scene that calls it.
    std::vector<std::uint32_t> symbols;
    std::vector<Span> spans;
};
References references_of(const NameIndex& index, std::vector<std::uint32_t> symbols);

// What the name at `use` means: in a copied action, one thing for each calling scene.
std::vector<const NameIndex::Symbol*> symbols_at(const NameIndex& index, Span use);

}  // namespace ssf::lsp
