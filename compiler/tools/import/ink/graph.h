#pragma once

#include <cstddef>
#include <vector>

namespace ssf::import::ink {

// For each node, those that it leads to.
using Graph = std::vector<std::vector<std::size_t>>;

Graph reversed(const Graph& graph);

// A number for each node, which two share if each can reach the other.
std::vector<std::size_t> components(const Graph& graph);

// For each node, the union of what `leaving(node, bits)` gives at those that lead to it.
template <typename Leaving>
std::vector<unsigned> arriving(const Graph& graph, const Leaving& leaving) {
    std::vector<unsigned> bits(graph.size());
    std::vector<std::size_t> pending;
    for (std::size_t node = 0; node < graph.size(); ++node) pending.push_back(node);
    while (!pending.empty()) {
        const std::size_t node = pending.back();
        pending.pop_back();
        const unsigned left = leaving(node, bits[node]);
        for (const std::size_t next : graph[node]) {
            if ((left & ~bits[next]) == 0) continue;
            bits[next] |= left;
            pending.push_back(next);
        }
    }
    return bits;
}

}  // namespace ssf::import::ink
