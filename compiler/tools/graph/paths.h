#pragma once

// Where the story can get to next from a point in it, going by the script alone.

#include <map>
#include <set>
#include <vector>

#include "compiler/ir/ir.h"

namespace ssf::graph {

using abi::kNone;
using abi::Word;

// The ops that a map shows: each `choice`, `jump`, `goto` and `ending`. After a choice, kNone stands for
// having nothing left to run.
using Landmarks = std::set<Word>;

class Paths {
public:
    explicit Paths(const ir::Story& story);

    Landmarks from_start(Word action);
    // `picked` is an option's index, abi::kTimedOut or abi::kNoOption.
    Landmarks from_choice(Word op, std::int64_t picked);

    Word scene_of_choice(Word op) const { return story_.actions[position_of_.at(op).action].scene; }
    bool is_choice(Word op) const { return position_of_.contains(op); }

private:
    struct Position {
        Word action, block;
        Word op = 0;  // Those before it are passed over.

        auto operator<=>(const Position&) const = default;
    };
    struct Summary {
        Landmarks first;
        bool falls_through = false;
    };

    const Summary& summary(Word action);
    Summary walk(Position start, bool into_callers);
    // Returns whether the story can go on to the next op.
    bool pass(Word op, Word scene, Landmarks& found);

    const ir::Story& story_;
    std::map<Word, Position> position_of_;        // Of each choice.
    std::vector<std::vector<Position>> sequels_;  // Where the story may go on when each action ends.
    std::map<Word, Summary> summaries_;
    int depth_ = 0;
};

}  // namespace ssf::graph
