#pragma once

// Plays every route of a story. docs/exploring.md says what is found, and docs/search.md what is tried.

#include <ssf/abi.h>
#include <ssf/pause.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/facts/facts.h"
#include "runtime/facts/guide.h"

namespace ssf::explore {

struct Limits {
    std::int64_t states = 1'000'000;
    std::int64_t depth = 0;  // Decisions on a route. 0 is 10,000, and 10 more for each choice in the story.
    std::int64_t megabytes = 1024;
    double seconds = 30;
};

struct Progress {
    std::size_t states = 0, waiting = 0;
    std::size_t lines_reached = 0, lines = 0;
};

struct Options {
    Limits limits;
    std::function<void(const Progress&)> progress;  // Called about once a second.
    bool cover = false;                             // Fills Report::cover.
    std::vector<abi::Word> stop_at;                 // Ops. Fills Report::route_there, and nothing else.
};

// A way through a story, as a headless game is told it.
struct Route {
    std::vector<std::string> inputs;
    std::vector<std::int64_t> draws;
    bool endless = false;  // After the last input, the story goes on for ever without a decision.
    // If it presses something at a line: how many pauses are passed before each input, and after the last.
    std::vector<std::int64_t> waits{};
};

// Gives a headless game that stops at every pause a route's inputs.
class RouteFollower {
public:
    explicit RouteFollower(const Route& route) : route_(route) {}
    // Whether the next input is due at this pause; otherwise the game is to advance.
    bool is_due(const Pause& pause) const {
        return pause.needs_decision() || pause.is_over() ||
               (!done() && !route_.waits.empty() && passed_ == route_.waits[next_]);
    }
    bool done() const { return next_ == route_.inputs.size(); }
    std::string take(const Pause& pause) {
        if (!is_due(pause)) return ++passed_, "";
        passed_ = 0;
        return route_.inputs[next_++];
    }

private:
    const Route& route_;
    std::size_t next_ = 0;
    std::int64_t passed_ = 0;
};

struct Ending {
    std::string name;               // Empty for the end of a story that has no `ending`.
    std::optional<bool> reachable;  // Nothing if an incomplete search did not get there.
    std::optional<Route> route;     // In a search of every state, none has fewer decisions.
};

struct Finding {
    enum class Kind : std::uint8_t { story_error, soft_lock, unreachable_ending, shadowed_dialog, unreachable_line };
    Kind kind = Kind::story_error;
    Place place;
    std::string message;
    std::optional<Route> route;
    // For what cannot be reached: the lines that are lost with it, and what the search left out that could matter.
    std::vector<Place> region{};
    std::vector<std::string> rests_on{};
};
std::string_view to_string(Finding::Kind kind);

// Why a search is not complete.
struct Gap {
    Place place;  // With no file if it is about the whole search.
    std::string message;
};

// Lines that an incomplete search did not get to, behind one entrance.
struct Miss {
    Place place;
    std::size_t lines = 0;
    std::vector<std::string> endings{};
    std::string shortfall{};  // What the closest route lacked.
    std::optional<Route> closest{};
};

struct Report {
    std::size_t states = 0;
    bool by_proof = false;  // It is complete, though it did not visit every state.
    std::vector<Gap> gaps;
    std::vector<Ending> endings;
    std::vector<Finding> findings;
    std::size_t lines = 0, lines_reached = 0;
    std::vector<Place> lines_missed;  // Those that an incomplete search did not get to.
    std::vector<Miss> misses;
    std::vector<bool> reached;  // For each op, then for each option.
    std::vector<Route> cover;   // Between them, they play all that was reached.
    std::optional<Route> route_there;

    bool complete() const { return gaps.empty(); }
};

// The report points into the story. It is the same on every run, unless the time limit is reached.
Report explore(const abi::Story& story, const Facts& facts, Guide& guide, const Options& options = {});

// The route as a `.play` file.
std::string walkthrough(const abi::Story& story, const Route& route);

}  // namespace ssf::explore
