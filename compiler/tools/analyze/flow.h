#pragma once

// A story as values flowing between cells: the one form that every analysis here reads.

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/ir.h"
#include "runtime/facts/facts.h"

namespace ssf::analysis {

using abi::kNone;
using abi::Word;
using Kind = Facts::Item::Kind;
using CellId = Word;

// What a cell can hold. Bounds are exact below kFar; kFar stands for a count that grows by small steps,
// or a number from outside.
struct Values {
    static constexpr double kFar = 0x1p40, kAny = 0x1p100;

    double low = kAny, high = -kAny;
    std::set<std::string> strings{};
    bool any_string = false;

    bool has_numbers() const { return low <= high; }
    // With no end on a side where it is not exact.
    NumbersApart::Span span() const;
    bool operator==(const Values&) const = default;
};

// A variable, a scene's count of visits, a constant, or one use of a frame's slot: from its writes to its reads.
struct Cell {
    enum class Home : std::uint8_t { none, constant, state, frame };
    Home home = Home::none;
    Kind kind = Kind::scalar;
    Word index = 0;
    Values values{};
    Interest interest{};
};

struct Step {
    enum class Rule : std::uint8_t {
        none,
        // target = left RULE right
        copy,
        add,
        subtract,
        multiply,
        divide,
        remainder,
        convert,  // Between an int and a float.
        draw,
        join,  // A string made of them.
        lower,
        length,
        parse,
        gather,    // It is put in a collection or taken from one. With a right side, its values are that's.
        saturate,  // The least of the two.
        input,     // It takes one of `left`'s values, from outside.
        // These can change the way that the story goes.
        compare,
        equate,  // Two strings.
        inspect,
    };
    // What else may run because of it.
    enum class Lead : std::uint8_t { none, action, entering, rest, ending };

    Rule rule = Rule::none;
    CellId target = kNone, left = kNone, right = kNone;
    bool replaces = true;  // False if the target may keep its value.
    bool real = false;
    Word op = kNone;  // Set on the last step of each op.
    Lead lead = Lead::none;
    Word led_to = kNone;
    bool can_overflow = false;  // Set by find_values().
    // Set by find_interests(): whether each source can change the way that the story goes, through this step.
    bool heeds_left = false, heeds_right = false;
};

struct Block {
    std::vector<Step> steps;
    std::vector<Word> next;
    std::vector<CellId> locals_after;  // Those that a later block may read.
};

struct Flow {
    std::vector<Cell> cells;
    std::vector<std::vector<Block>> actions;
    std::vector<CellId> variables, parameters;  // By row.
    std::vector<CellId> counts;                 // Of the visits to each scene, then of the turns at each draw.
};

// How the analyses follow a value of that kind.
Kind cell_kind(abi::Type kind);

// Takes the next five steps.
Flow flow_of(const ir::Story& story);

// Frame slots are cells of their own in this, each shared by all the values that it holds in turn.
Flow trace_flow(const ir::Story& story);
// Gives each of those values its own cell, and joins parameters to theirs.
void split_slots(const ir::Story& story, Flow& flow);
void find_values(Flow& flow);
void drop_tests_of_displays(const ir::Story& story, Flow& flow);
void find_interests(Flow& flow);
// Fills in the sets and points. `item_of` and `interest_of` go by cell.
void find_liveness(const ir::Story& story, const Flow& flow, const std::vector<Word>& item_of,
                   const std::vector<Word>& interest_of, Facts& facts);

// Calls `update` on each node of a graph, and again whenever it has returned true of a node that comes next.
// Later nodes go first, so a graph with no loop takes one pass.
void solve_backward(const std::vector<std::vector<Word>>& next, const std::function<bool(Word)>& update);
void solve_backward(const std::vector<Block>& blocks, const std::function<bool(Word)>& update);

template <class SomeFlow, class Visit>
void each_step(SomeFlow& flow, const Visit& visit) {
    for (auto& blocks : flow.actions) {
        for (auto& block : blocks) {
            for (auto& step : block.steps) visit(step);
        }
    }
}

}  // namespace ssf::analysis
