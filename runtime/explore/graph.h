#pragma once

// The states found so far, and how each was first reached.

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/explore/explore.h"
#include "runtime/explore/runner.h"

namespace ssf::explore {

using NodeId = Word;

// A move, and how `random` went after it.
struct Step {
    Move move;
    std::vector<std::int64_t> draws;
    std::int64_t passed = 0;  // As in Outcome.
    bool fails_at_line = false;
};

class Graph {
public:
    // The root stands for no state: its one move starts the story.
    static constexpr NodeId kRoot = 0;

    struct Node {
        std::size_t key_end = 0, edges_end = 0;
        NodeId parent = kNone;
        Word step = kNone;
        Word depth = 0;
        Word op = kNone;
        Outcome::Kind kind = Outcome::Kind::decision;
        bool may_end = true;
        bool closed = false;  // Its edges are all that can happen there.
    };

    Graph();

    std::size_t size() const { return nodes_.size(); }
    std::size_t bytes() const;
    const Node& operator[](NodeId node) const { return nodes_[node]; }
    // Good until a node is added.
    std::string_view key(NodeId node) const;
    std::span<const NodeId> edges(NodeId node) const;
    const Step& step(Word index) const { return steps_[index]; }

    // kNone if no node has it.
    NodeId find(std::string_view key) const { return table_[slot_of(key)]; }
    // Even if one has that key already, in which case find() goes on giving that one.
    NodeId add(NodeId parent, Word step, const Outcome& outcome);
    Word add_step(const Move& move, const Outcome& outcome);
    // Nodes are given their edges in order.
    void set_edges(NodeId node, std::vector<NodeId>& targets, bool closed);

    // From the root.
    std::vector<Word> steps_to(NodeId node) const;
    Route route(const std::vector<Word>& steps) const;
    Route route_to(NodeId node) const;

private:
    std::size_t slot_of(std::string_view key) const;
    void grow_table();

    std::deque<Node> nodes_;
    std::string keys_;
    std::vector<NodeId> edges_;
    NodeId with_edges_ = 0;
    std::vector<NodeId> table_;  // Open addressing, at most half full.
    std::deque<Step> steps_;
    std::map<std::tuple<Word, Word, std::string, std::vector<std::int64_t>>, Word> step_numbers_;
    std::size_t step_bytes_ = 0;
};

// For each node, the next on a shortest way to a node for which `is_goal` holds: itself for those, kNone if no way.
std::vector<NodeId> ways_to(const Graph& graph, const std::function<bool(NodeId)>& is_goal);

struct SoftLock {
    NodeId first;  // From here a playthrough can go on for ever, but can no longer end.
    NodeId trap;   // It may then go round and round through here.
};
// One for each move that leads into one.
std::vector<SoftLock> soft_locks(const Graph& graph);

}  // namespace ssf::explore
