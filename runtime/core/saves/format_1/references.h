#pragma once

// How format 1 names a statement: by the keys of its words, its block and its neighbours.

#include <ssf/pause.h>

#include <memory>
#include <vector>

#include "runtime/core/identity/finder.h"

namespace ssf::core::format_1 {

struct StatementKeys {
    abi::OpKind kind{};
    Word lead = 0;  // The key of the line that came before a choice.
    Name action;
    Word key = 0;  // For a choice, of its line.
    Word block = 0;
    Word before = 0, after = 0;    // Its neighbours in that block; 0 at either end.
    Word ordinal = 0;              // Its place among the action's statements with the same words,
    Word twins = 1;                // and their number.
    bool only_words = false;       // Nothing else in the story has them.
    bool only_place = false;       // Nothing else in its block has those neighbours.
    bool only_neighbours = false;  // Nor in its action, and it has at least one.
    std::vector<Word> options;
};

struct DrawKeys {
    Name action;
    Word key = 0, placed_key = 0;

    auto operator<=>(const DrawKeys&) const = default;
};

// A Ref is an index into one of these.
struct References {
    std::vector<StatementKeys> statements;
    std::vector<DrawKeys> draws;
};

// The references must outlive it.
std::unique_ptr<Finder> key_finder(Program& program, Names& names, const References& references);

}  // namespace ssf::core::format_1
