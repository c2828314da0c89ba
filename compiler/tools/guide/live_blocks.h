#pragma once

// Which blocks may have run. Only ops are seen to, so the rest follows from those around them.

#include "compiler/tools/guide/regions.h"

namespace ssf::guide {

class LiveBlocks {
public:
    LiveBlocks(const Script& script, const Goals& reached, const Barred& barred);

    bool has(Word block) const { return live_[block]; }
    bool is_open(Side side) const;
    // If the side is shut by a variable that only dead code changes: a goal or a block of that code.
    struct Writer {
        Word block = kNone, goal = kNone;
    };
    const Writer* blame(Side side) const;

private:
    bool ran(const Script::Block& block) const;
    void spread();
    bool find_unchanged();

    const Script& script_;
    const Goals& reached_;
    const Barred& barred_;
    std::vector<bool> live_;
    std::map<Word, Writer> unchanged_;  // By slot.
};

}  // namespace ssf::guide
