#include "compiler/tools/import/ink/graph.h"

#include <utility>

namespace ssf::import::ink {
namespace {

// Each node that `root` reaches and that is not yet `seen`, after those that it leads to.
void search(const Graph& graph, std::size_t root, std::vector<bool>& seen, std::vector<std::size_t>& finished) {
    if (seen[root]) return;
    seen[root] = true;
    for (std::vector<std::pair<std::size_t, std::size_t>> path = {{root, 0}}; !path.empty();) {
        const std::size_t node = path.back().first;
        if (path.back().second == graph[node].size()) {
            finished.push_back(node);
            path.pop_back();
        } else if (const std::size_t next = graph[node][path.back().second++]; !seen[next]) {
            seen[next] = true;
            path.emplace_back(next, 0);
        }
    }
}

}  // namespace

Graph reversed(const Graph& graph) {
    Graph back(graph.size());
    for (std::size_t node = 0; node < graph.size(); ++node) {
        for (const std::size_t next : graph[node]) back[next].push_back(node);
    }
    return back;
}

// Kosaraju's algorithm.
std::vector<std::size_t> components(const Graph& graph) {
    std::vector<bool> seen(graph.size());
    std::vector<std::size_t> order;
    for (std::size_t node = 0; node < graph.size(); ++node) search(graph, node, seen, order);
    const Graph back = reversed(graph);
    seen.assign(graph.size(), false);
    std::vector<std::size_t> numbers(graph.size());
    for (; !order.empty(); order.pop_back()) {
        std::vector<std::size_t> members;
        search(back, order.back(), seen, members);
        for (const std::size_t member : members) numbers[member] = order.back();
    }
    return numbers;
}

}  // namespace ssf::import::ink
