#pragma once

#include <cstdint>
#include <vector>

#include "compiler/check/check.h"

namespace ssf::lsp {

// Null if the cursor is on no name.
const NameIndex::Use* use_at(const NameIndex& index, Span cursor);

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
