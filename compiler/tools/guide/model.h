#pragma once

// What a proof follows of a story, and what it takes to be anything.

#include <set>

#include "compiler/tools/analyze/flow.h"
#include "compiler/tools/guide/range.h"
#include "compiler/tools/guide/script.h"

namespace ssf::guide {

class Model {
public:
    // A part of the state that is followed.
    struct Cell {
        Range start{};
        Range values{};               // Anywhere in the story.
        std::vector<double> marks{};  // Sorted: the numbers that it is compared with.
        bool is_number = false;
        Word writes = 0;
        bool ticks = true;  // It only ever changes by constants, and in one direction.
    };

    // Forks and screens run beside the story at times that a proof does not follow. All that they write is anything.
    struct Asides {
        std::vector<bool> actions;
        std::vector<Word> jumps;  // Ops.
        std::set<Word> gotos;     // Scenes.
        bool leave_at_any_time = false;
    };

    Model(const Script& whole, const analysis::Flow& flow);

    const Script& script;
    const ir::Story& story;
    std::vector<Cell> cells;
    // These give a cell, or kNone for what is not followed.
    std::vector<Word> of_slot, of_visits, of_has_come, of_dialog;
    std::map<Word, Word> of_callback;  // By action: whether it may be queued.
    Word glued = kNone;

    std::vector<Range> slot_values;          // Of every scalar variable, anywhere in the story.
    std::map<Word, Range> results;           // By op.
    std::vector<bool> may_overflow;          // By block.
    std::vector<std::vector<double>> marks;  // By action: the numbers that it compares with.
    std::vector<std::vector<Word>> dialogs;  // By scene; the last are those of the top level.
    std::vector<std::vector<Word>> answers;  // The actions of each dialog.
    Asides asides;

    // Whatever its operands hold. An index, a range and a division are left to the caller.
    bool may_fail(Word op) const;
    // The actions that run beside the story because of an op, and all that they call.
    std::vector<bool> started_by(const std::vector<bool>& ops) const;

private:
    Word add_cell(Range start, Range values);
    void find_asides(std::vector<bool>& slots, std::set<Word>& switched, std::set<Word>& callbacks);
    void follow_variables(const analysis::Flow& flow, const std::vector<bool>& left_out);
    void follow_scenes(const std::set<Word>& switched, const std::set<Word>& callbacks);
    void study_writes();
};

// The action that an op queues, or kNone.
Word callback_of(const ir::Story& story, Word op);

}  // namespace ssf::guide
