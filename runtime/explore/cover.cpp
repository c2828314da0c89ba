// A route goes to something that no earlier one met, and then on to whatever else is near, for as long as it can.

#include <algorithm>
#include <unordered_set>

#include "runtime/explore/search.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kLookahead = 400;  // States.

class Coverer {
public:
    explicit Coverer(Search& search)
        : search_(search),
          graph_(search.graph),
          met_(search.met.size()),
          to_end_(ways_to(graph_, [&](NodeId node) { return graph_[node].kind == Outcome::Kind::end; })) {
        search.runner.met = &met_;
    }

    std::vector<Route> run() {
        std::vector<Route> routes;
        for (const Witness& witness : search_.witnesses) {
            if (std::ranges::all_of(witness.goals, [&](Word goal) { return met_[goal]; })) continue;
            steps_.clear();
            key_.clear();
            for (const Word step : search_.steps_of(witness)) take(step);
            go_on();
            steps_.resize(useful_steps_);
            routes.push_back(graph_.route(steps_));
            routes.back().endless = witness.led_to == Outcome::Kind::endless;
        }
        search_.runner.met = &search_.met;
        return routes;
    }

private:
    struct Lead {
        std::string key;
        std::size_t parent;
        Word step;
    };

    void take(Word index) {
        const Step& step = graph_.step(index);
        const Outcome& outcome = search_.runner.outcome_with(key_, step.move, step.draws);
        for (const Word goal : outcome.fresh) met_[goal] = true;
        key_ = outcome.key;
        kind_ = outcome.kind;
        steps_.push_back(index);
        if (!outcome.fresh.empty()) useful_steps_ = steps_.size();
    }

    void go_on() {
        for (bool look_far = true; kind_ == Outcome::Kind::decision && !search_.runner.deadline.passed();) {
            look_far = go_to_something_new(look_far ? kLookahead : 1);
            if (!look_far && !step_toward_end()) return;
        }
    }

    // Calls `visit(move, outcome)` for each that lets a transcript go on or end well.
    template <class Visit>
    void each_way(const std::string& key, const Visit& visit) {
        for (const Move& move : search_.moves_at(key).all) {
            search_.runner.each_outcome(key, move, [&](const Outcome& outcome) {
                if (Outcome::is_sound(outcome.kind)) visit(move, outcome);
            });
        }
    }

    bool go_to_something_new(std::size_t most_states) {
        std::vector<Lead> leads = {{key_, 0, kNone}};
        std::unordered_set<std::string> seen = {key_};
        // One that ends the story is left until nothing else is near.
        std::optional<Lead> best, last_resort;
        for (std::size_t at = 0; at < std::min(leads.size(), most_states) && !best; ++at) {
            each_way(std::string(leads[at].key), [&](const Move& move, const Outcome& outcome) {
                const bool goes_on = outcome.kind == Outcome::Kind::decision;
                const auto lead = [&] { return Lead{outcome.key, at, graph_.add_step(move, outcome)}; };
                std::optional<Lead>& found = goes_on ? best : last_resort;
                if (!outcome.fresh.empty() && (!found || (goes_on && outcome.key == leads[at].key))) found = lead();
                if (goes_on && leads.size() < most_states && seen.insert(outcome.key).second) leads.push_back(lead());
            });
        }
        if (!best) best = last_resort;
        if (!best) return false;
        std::vector<Word> steps = {best->step};
        for (std::size_t at = best->parent; at != 0; at = leads[at].parent) steps.push_back(leads[at].step);
        std::for_each(steps.rbegin(), steps.rend(), [&](Word step) { take(step); });
        return true;
    }

    bool step_toward_end() {
        const NodeId node = graph_.find(key_);
        if (node == kNone || to_end_[node] == kNone) return false;
        Word step = kNone;
        each_way(key_, [&](const Move& move, const Outcome& outcome) {
            if (step == kNone && outcome.key == graph_.key(to_end_[node])) step = graph_.add_step(move, outcome);
        });
        if (step != kNone) take(step);
        return step != kNone;
    }

    Search& search_;
    Graph& graph_;
    Goals met_;
    const std::vector<NodeId> to_end_;

    // The route being made.
    std::vector<Word> steps_;
    std::size_t useful_steps_ = 0;
    std::string key_;
    Outcome::Kind kind_ = Outcome::Kind::decision;
};

}  // namespace

std::vector<Route> cover(Search& search) { return Coverer(search).run(); }

}  // namespace ssf::explore
