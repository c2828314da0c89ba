#include <algorithm>
#include <utility>

#include "runtime/core/machine/data.h"
#include "runtime/explore/search.h"

namespace ssf::explore {
namespace {

// A search that is this large, with so much of it still waiting, is unlikely to finish.
constexpr std::size_t kStatesToJudge = 50'000, kWide = 16;

class BreadthSearch {
public:
    BreadthSearch(Search& search, IdleOptions& idle)
        : search_(search), graph_(search.graph), limits_(search.options.limits), idle_(idle) {}

    bool run(const std::function<bool()>& is_settled) {
        bool asked = false;
        for (NodeId node = 0; node < graph_.size() && !search_.arrival && !misjudged_; ++node) {
            if (const auto limit = limit_reached(node)) {
                search_.limits_reached.push_back(*limit + what_varies());
                break;
            }
            const std::size_t waiting = graph_.size() - node;
            const bool is_wide = graph_.size() > kStatesToJudge && waiting > graph_.size() / kWide;
            if (is_wide && !std::exchange(asked, true) && is_settled()) break;
            search_.tell_progress(waiting, search_.met);
            expand(node);
        }
        return !misjudged_;
    }

private:
    std::optional<std::string> limit_reached(NodeId node) const {
        const auto stopped = [](const char* flag) { return std::string("the search stopped at its ") + flag; };
        if (node == Graph::kRoot) return {};
        if (std::ssize(graph_) > limits_.states) return stopped("--max-states");
        if (graph_[node].depth > search_.deepest() + 1) return stopped("--max-depth");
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
    std::string key_;
    std::vector<NodeId> targets_;
    std::set<Word> taken_as_idle_;
    bool misjudged_ = false;
};

}  // namespace

bool search_breadth(Search& search, IdleOptions& idle, const std::function<bool()>& is_settled) {
    return BreadthSearch(search, idle).run(is_settled);
}

}  // namespace ssf::explore
