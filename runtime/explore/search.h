#pragma once

// One search of a story, and all that it has found.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/explore/graph.h"
#include "runtime/explore/missed.h"
#include "runtime/explore/moves.h"

namespace ssf::explore {

class Steering;

// The step by which some goals were first met.
struct Witness {
    NodeId from;
    Word step;
    std::vector<Word> goals;
    Outcome::Kind led_to;
};

struct Search {
    Search(const abi::Story& story, const Facts& facts, Guide& guide, const Options& options);

    const Moves& moves_at(std::string_view key);
    void note(NodeId from, Word step, const Outcome& outcome);
    // Also adds a node for the outcome.
    NodeId record(NodeId from, Word step, const Outcome& outcome);
    std::vector<Word> steps_of(const Witness& witness) const;
    void tell_progress(std::size_t waiting, const Goals& reached);
    std::int64_t deepest() const;

    const Facts& facts;
    Guide& guide;
    const Options& options;
    core::Program program;
    Samplings samplings;
    Runner runner;
    MoveLister lister;
    Graph graph;

    std::vector<std::string> limits_reached;
    Goals met;
    std::vector<Witness> witnesses;
    std::map<NodeId, std::string> errors;  // Their causes.
    std::optional<Witness> arrival;        // At one of Options::stop_at.

    struct Shadowed {
        Shadow shadow;
        NodeId at;
    };
    std::map<Word, Shadowed> shadowed;  // By pattern.
    std::set<Word> answered;            // The patterns that some line reached.

private:
    Deadline next_progress_{1};
    Moves start_ = {{Move{}}, true, {}};
};

// `once` options that change nothing may be picked in any order, so only one order is searched.
struct IdleOptions {
    bool allowed = true;
    std::set<Word> ruled_out;
};

// Visits every state, the nearest first. It asks `is_settled()` once, when it has grown wide, and stops if so.
// False if an option that was taken to be idle was not: the search is then of no use, and must start again.
bool search_breadth(Search& search, IdleOptions& idle, const std::function<bool()>& is_settled);

// A few routes that together meet every goal that the search did.
std::vector<Route> cover(Search& search);

// All of the report but its cover. There is no steering after a search of every state.
Report report_on(Search& search, const std::vector<Missed>& missed, Steering* steering, bool by_proof);
// Its part about what was not reached.
void report_missed(Search& search, const std::vector<Missed>& missed, Steering* steering, Report& report);

}  // namespace ssf::explore
