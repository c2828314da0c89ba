#pragma once

#include "runtime/core/maps/terrain.h"

namespace ssf::core {

// The shortest way over open cells to any of `goals`, with both its ends; empty if there is none. `from` need not be
// open. It crosses a cell of `shunned` only where there is no way round.
std::vector<Word> find_path(const Terrain& terrain, Word from, std::span<const Word> goals,
                            std::span<const Word> shunned = {});

}  // namespace ssf::core
