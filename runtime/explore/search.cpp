#include "runtime/explore/search.h"

#include <algorithm>
#include <utility>

#include "runtime/core/host/lines.h"
#include "runtime/core/machine/data.h"

namespace ssf::explore {
namespace {

// The rest of the time is for random play.
constexpr double kShareOfBreadth = 0.75;

// `once` options that change nothing may be picked in any order, so only one order is searched.
struct IdleOptions {
    bool allowed = true;
    std::set<Word> ruled_out;
};

class BreadthSearch {
public:
    BreadthSearch(Search& search, IdleOptions& idle)
        : search_(search), graph_(search.graph), limits_(search.options.limits), idle_(idle) {
        constexpr std::int64_t kDepth = 10'000, kDepthPerChoice = 10;
        deepest_ = limits_.depth > 0 ? limits_.depth : kDepth + kDepthPerChoice * search.program.story.choices.count;
    }

    // False if an option that was taken to be idle was not: the search is then of no use, and must start again.
    bool run() {
        for (NodeId node = 0; node < graph_.size() && !search_.arrival && !misjudged_; ++node) {
            if (const auto limit = limit_reached(node)) {
                search_.limits_reached.push_back(*limit + what_varies());
                break;
            }
            search_.tell_progress(graph_.size() - node);
            expand(node);
        }
        return !misjudged_;
    }

private:
    std::optional<std::string> limit_reached(NodeId node) const {
        const auto stopped = [](const char* flag) { return std::string("the search stopped at its ") + flag; };
        if (node == Graph::kRoot) return {};
        if (std::ssize(graph_) > limits_.states) return stopped("--max-states");
        if (graph_[node].depth > deepest_ + 1) return stopped("--max-depth");
        if (static_cast<std::int64_t>(graph_.bytes() >> 20U) >= limits_.megabytes) return stopped("--max-memory");
        if (search_.runner.deadline.passed()) return stopped("--max-time");
        return {};
    }

    // Names the variables that took the most values.
    std::string what_varies() {
        constexpr std::size_t kLooks = 500, kManyValues = 20, kMostNames = 3;
        std::map<std::pair<Facts::Item::Kind, Word>, std::set<std::uint64_t>> seen;
        for (NodeId node = 1; node < graph_.size(); node += static_cast<NodeId>(graph_.size() / kLooks + 1)) {
            if (graph_[node].kind != Outcome::Kind::decision) continue;
            const core::State& state = search_.runner.state_of(graph_.key(node));
            search_.runner.keys.each_live(state, [&](const Facts::Item& item, const core::Frame* frame) {
                auto& values = seen[{item.kind, item.index}];
                if (frame != nullptr) return;
                if (item.kind == Facts::Item::Kind::scalar) values.insert(core::hash({state.scalars[item.index]}));
                if (item.kind == Facts::Item::Kind::string) values.insert(core::hash({{}, state.boxes[item.index]}));
            });
        }
        std::string names;
        std::size_t count = 0;
        for (const abi::Variable& row : search_.program.story.variables) {
            const auto kind = abi::is_scalar(row.type) ? Facts::Item::Kind::scalar : Facts::Item::Kind::string;
            if (seen[{kind, row.slot}].size() < kManyValues || ++count > kMostNames) continue;
            names += (count == 1 ? "`" : ", `") + search_.program.full_name(row.scene, row.name) + '`';
        }
        return names.empty() ? "" : "; the story tells apart a great many values of " + names;
    }

    void expand(NodeId node) {
        targets_.clear();
        const Outcome::Kind kind = graph_[node].kind;
        if (kind != Outcome::Kind::decision && kind != Outcome::Kind::end) {
            return graph_.set_edges(node, targets_, kind != Outcome::Kind::unknown);
        }
        key_ = graph_.key(node);
        const Moves& moves = search_.moves_at(key_);
        for (const Shadow& shadow : moves.shadows)
            search_.shadowed.try_emplace(shadow.pattern, Search::Shadowed{shadow, node});
        const bool may_skip =
            idle_.allowed && moves.all.size() > 1 && moves.all.back().option != kNone && !moves.all.back().answer.press;
        bool closed = moves.complete, picked_idle = false;
        for (const Move& move : moves.all) {
            if (move.answer.kind == core::Answer::Kind::typed) search_.answered.insert(move.answer.index);
            const bool skipped = may_skip && is_idle(move) && std::exchange(picked_idle, true);
            closed = search_.runner.each_outcome(key_, move, [&](const Outcome& outcome) {
                take(node, move, outcome, skipped);
            }) && closed;
        }
        graph_.set_edges(node, targets_, closed);
    }

    bool is_idle(const Move& move) {
        if (move.option == kNone || !search_.facts.has_private_mark[move.option] ||
            idle_.ruled_out.contains(move.option))
            return false;
        if (search_.runner.changes_nothing(key_, move)) {
            taken_as_idle_.insert(move.option);
            return true;
        }
        idle_.ruled_out.insert(move.option);
        misjudged_ = misjudged_ || taken_as_idle_.contains(move.option);
        return false;
    }

    void take(NodeId from, const Move& move, const Outcome& outcome, bool skipped) {
        NodeId target = skipped ? from : graph_.find(outcome.key);
        if (target == kNone) {
            target = search_.record(from, graph_.add_step(move, outcome), outcome);
        } else if (!outcome.fresh.empty()) {
            search_.note(from, graph_.add_step(move, outcome), outcome);
        }
        if (!skipped) targets_.push_back(target);
    }

    Search& search_;
    Graph& graph_;
    const Limits& limits_;
    IdleOptions& idle_;
    std::int64_t deepest_ = 0;
    std::string key_;
    std::vector<NodeId> targets_;
    std::set<Word> taken_as_idle_;
    bool misjudged_ = false;
};

}  // namespace

Search::Search(const abi::Story& story, const Facts& story_facts, const Options& search_options)
    : facts(story_facts),
      options(search_options),
      program(story),
      runner(program, facts, samplings),
      lister(program, facts, runner.keys, samplings),
      met(story.ops.count + story.options.count) {
    runner.met = &met;
}

const Moves& Search::moves_at(std::string_view key) { return key.empty() ? start_ : lister.at(runner.state_of(key)); }

void Search::note(NodeId from, Word step, const Outcome& outcome) {
    if (outcome.fresh.empty()) return;
    witnesses.push_back({from, step, outcome.fresh, outcome.kind});
    for (const Word goal : outcome.fresh) met[goal] = true;
    if (!arrival && std::ranges::any_of(options.stop_at, [&](Word op) { return met[op]; })) arrival = witnesses.back();
}

NodeId Search::record(NodeId from, Word step, const Outcome& outcome) {
    note(from, step, outcome);
    const NodeId node = graph.add(from, step, outcome);
    if (outcome.kind == Outcome::Kind::error) errors.emplace(node, outcome.error);
    return node;
}

std::vector<Word> Search::steps_of(const Witness& witness) const {
    std::vector<Word> steps = graph.steps_to(witness.from);
    steps.push_back(witness.step);
    return steps;
}

void Search::tell_progress(std::size_t waiting) {
    if (!options.progress || !next_progress_.passed()) return;
    next_progress_ = Deadline(1);
    const core::LineCount lines = core::count_lines(core::played_lines(program.story, met));
    options.progress({graph.size() - 1, waiting, lines.played, lines.all});
}

Report explore(const abi::Story& story, const Facts& facts, const Options& options) {
    constexpr int kMostFreshStarts = 4;
    const Deadline for_breadth(options.limits.seconds * kShareOfBreadth), for_all(options.limits.seconds);
    IdleOptions idle;
    for (int starts = 1;; ++starts) {
        Search search(story, facts, options);
        search.runner.deadline = for_breadth;
        idle.allowed = starts < kMostFreshStarts;
        if (!BreadthSearch(search, idle).run()) continue;
        search.runner.deadline = for_all;
        if (!search.limits_reached.empty() || !search.samplings.empty()) wander(search);
        Report report = report_on(search);
        if (search.arrival) report.route_there = search.graph.route(search.steps_of(*search.arrival));
        if (options.cover) report.cover = cover(search);
        return report;
    }
}

}  // namespace ssf::explore
