#pragma once

#include <ssf/game.h>

#include <string>
#include <string_view>

#include "runtime/core/history/history.h"
#include "runtime/core/saves/save_file.h"

namespace ssf::core {

// `now` is the history's latest state, and its act is over. At a story error it saves the pause before.
SaveFile make_save(Program& program, History& history, const State& now, SaveInfo info);

// The lowest keys of a story's lines: few, and likely to outlast any patch.
std::vector<Word> sample_lines(const abi::Story& story);
inline constexpr std::size_t kSampleLines = 8;

struct Loaded {
    History history;
    State state;
    LoadResult result;
};

// Throws SaveError, which reads on from the save's name.
Loaded load_save(Program& program, const SaveFile& file);

}  // namespace ssf::core
