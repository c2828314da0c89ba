#include "runtime/explore/graph.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "runtime/core/screens/presses.h"
#include "runtime/value/hash.h"

namespace ssf::explore {
namespace {

// The edges turned round.
class Sources {
public:
    explicit Sources(const Graph& graph) : starts_(graph.size() + 1) {
        for (NodeId node = 0; node < graph.size(); ++node) {
            for (const NodeId target : graph.edges(node)) ++starts_[target];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        sources_.resize(starts_.back());
        for (NodeId node = 0; node < graph.size(); ++node) {
            for (const NodeId target : graph.edges(node)) sources_[--starts_[target]] = node;
        }
    }

    std::span<const NodeId> of(NodeId node) const {
        return std::span(sources_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<NodeId> sources_;
};

// Those from which every way leads to a story error, which is reported as such.
std::vector<bool> bound_to_fail(const Graph& graph) {
    std::vector<std::size_t> ways_left(graph.size());
    std::vector<NodeId> queue;
    for (NodeId node = 0; node < graph.size(); ++node) {
        ways_left[node] = graph.edges(node).size();
        if (graph[node].kind == Outcome::Kind::error) queue.push_back(node);
    }
    std::vector<bool> fails(graph.size());
    const Sources sources(graph);
    for (std::size_t at = 0; at < queue.size(); ++at) {
        fails[queue[at]] = true;
        for (const NodeId source : sources.of(queue[at])) {
            if (--ways_left[source] == 0 && graph[source].kind != Outcome::Kind::end) queue.push_back(source);
        }
    }
    return fails;
}

}  // namespace

Graph::Graph() : nodes_(1), table_(1024, kNone) {}

std::size_t Graph::bytes() const {
    // Looking for soft-locks takes as much again for edges, and a few words for each node.
    constexpr std::size_t kLaterPerNode = 32;
    return nodes_.size() * (sizeof(Node) + kLaterPerNode) + 2 * keys_.size() +
           (3 * edges_.size() + table_.size()) * sizeof(NodeId) + step_bytes_;
}

std::string_view Graph::key(NodeId node) const {
    const std::size_t start = node == kRoot ? 0 : nodes_[node - 1].key_end;
    return std::string_view(keys_).substr(start, nodes_[node].key_end - start);
}

std::span<const NodeId> Graph::edges(NodeId node) const {
    if (node >= with_edges_) return {};
    const std::size_t start = node == kRoot ? 0 : nodes_[node - 1].edges_end;
    return std::span(edges_).subspan(start, nodes_[node].edges_end - start);
}

std::size_t Graph::slot_of(std::string_view wanted) const {
    const std::size_t mask = table_.size() - 1;
    std::size_t slot = hash_bytes(wanted) & mask;
    while (table_[slot] != kNone && key(table_[slot]) != wanted) slot = (slot + 1) & mask;
    return slot;
}

void Graph::grow_table() {
    for (const NodeId node : std::exchange(table_, std::vector<NodeId>(2 * table_.size(), kNone))) {
        if (node != kNone) table_[slot_of(key(node))] = node;
    }
}

NodeId Graph::add(NodeId parent, Word step, const Outcome& outcome) {
    if (2 * nodes_.size() > table_.size()) grow_table();
    const auto node = static_cast<NodeId>(nodes_.size());
    NodeId& slot = table_[slot_of(outcome.key)];
    if (slot == kNone) slot = node;
    keys_ += outcome.key;
    nodes_.push_back(
        {keys_.size(), 0, parent, step, nodes_[parent].depth + 1, outcome.op, outcome.kind, outcome.may_end});
    return node;
}

Word Graph::add_step(const Move& move, const Outcome& outcome) {
    const std::vector<std::int64_t>& draws = outcome.draws;
    const bool fails_at_line = outcome.at_line && outcome.kind == Outcome::Kind::error;
    const core::Answer& answer = move.answer;
    // The same number picks other values in another state.
    std::string meaning = answer.values ? core::print(*answer.values) + std::to_string(answer.twin) : "";
    if (answer.spot) meaning += answer.spot->member;
    if (answer.press)
        meaning += ' ' + std::to_string(answer.press->screen) + ' ' +
                   std::to_string(answer.twin * 4 + static_cast<Word>(answer.press->use));
    if (outcome.passed > 0 || move.at_line || fails_at_line)
        meaning += (move.at_line ? '+' : '-') + std::to_string(outcome.passed) + (fails_at_line ? '+' : '-');
    const auto [known, added] = step_numbers_.try_emplace({move.op, move.option, move.input + meaning, draws},
                                                          static_cast<Word>(steps_.size()));
    if (added) {
        steps_.push_back({move, draws, outcome.passed, fails_at_line});
        step_bytes_ += 2 * sizeof(Step) + 3 * move.input.size() + 2 * draws.size() * sizeof(std::int64_t);
    }
    return known->second;
}

void Graph::set_edges(NodeId node, std::vector<NodeId>& targets, bool closed) {
    std::ranges::sort(targets);
    edges_.insert(edges_.end(), targets.begin(), std::unique(targets.begin(), targets.end()));
    nodes_[node].edges_end = edges_.size();
    nodes_[node].closed = closed;
    with_edges_ = node + 1;
}

std::vector<Word> Graph::steps_to(NodeId node) const {
    std::vector<Word> steps;
    for (; node != kRoot; node = nodes_[node].parent) steps.push_back(nodes_[node].step);
    std::ranges::reverse(steps);
    return steps;
}

Route Graph::route(const std::vector<Word>& steps) const {
    Route route;
    route.waits = {0};
    bool stops_at_line = false;
    for (const Word index : steps) {
        const Step& one = steps_[index];
        if (one.move.kind != Move::Kind::start && one.move.kind != Move::Kind::advance) {
            route.inputs.push_back(one.move.input);
            route.waits.push_back(0);
        }
        route.waits.back() += one.passed;
        stops_at_line = stops_at_line || one.move.at_line || one.fails_at_line;
        route.draws.insert(route.draws.end(), one.draws.begin(), one.draws.end());
    }
    if (!stops_at_line) route.waits.clear();
    return route;
}

Route Graph::route_to(NodeId node) const {
    Route found = route(steps_to(node));
    found.endless = nodes_[node].kind == Outcome::Kind::endless;
    return found;
}

std::vector<NodeId> ways_to(const Graph& graph, const std::function<bool(NodeId)>& is_goal) {
    std::vector<NodeId> next(graph.size(), kNone), queue;
    for (NodeId node = 0; node < graph.size(); ++node) {
        if (is_goal(node)) queue.push_back(next[node] = node);
    }
    const Sources sources(graph);
    for (std::size_t at = 0; at < queue.size(); ++at) {
        for (const NodeId source : sources.of(queue[at])) {
            if (next[source] != kNone) continue;
            next[source] = queue[at];
            queue.push_back(source);
        }
    }
    return next;
}

std::vector<SoftLock> soft_locks(const Graph& graph) {
    // What was not searched in full gets the benefit of the doubt.
    const std::vector<NodeId> hope = ways_to(graph, [&](NodeId at) {
        const Graph::Node& node = graph[at];
        return node.kind == Outcome::Kind::end || (node.kind != Outcome::Kind::error && !node.closed && node.may_end);
    });
    const std::vector<bool> fails = bound_to_fail(graph);
    const auto is_locked = [&](NodeId node) { return node != Graph::kRoot && hope[node] == kNone && !fails[node]; };
    std::vector<SoftLock> locks;
    std::set<std::pair<Word, Word>> ways_in;
    for (NodeId node = 0; node < graph.size(); ++node) {
        if (!is_locked(node) || is_locked(graph[node].parent)) continue;
        const Move& move = graph.step(graph[node].step).move;
        if (!ways_in.emplace(move.op, move.option).second) continue;
        NodeId trap = node;
        for (std::set<NodeId> seen; seen.insert(trap).second;) {
            const auto edges = graph.edges(trap);
            if (const auto next = std::ranges::find_if(edges, is_locked); next != edges.end()) trap = *next;
        }
        locks.push_back({node, trap});
    }
    return locks;
}

}  // namespace ssf::explore
