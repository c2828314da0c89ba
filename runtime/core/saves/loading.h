#pragma once

#include <ssf/game.h>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/save_file.h"

namespace ssf::core {

struct Loaded {
    History history;
    State state;
    LoadResult result;
};

enum class Provenance : std::uint8_t { unknown, this_story };

// Throws SaveError, which reads on from the save's name.
Loaded load_save(Program& program, const SaveFile& file, Provenance provenance);

}  // namespace ssf::core
