#pragma once

#include <cstddef>
#include <vector>

#include "compiler/check/components.h"

namespace ssf::import::ink {

using checking::components_of;
using checking::Graph;
using checking::reversed;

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
