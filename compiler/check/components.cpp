// Kosaraju's algorithm, with stacks of our own because a path can be as long as the story.

#include "compiler/check/components.h"

#include <utility>

namespace ssf::checking {
namespace {

std::vector<abi::Word> finishing_order(const Graph& graph) {
    std::vector<abi::Word> order;
    std::vector<bool> seen(graph.size());
    std::vector<std::pair<abi::Word, std::size_t>> stack;
    for (abi::Word root = 0; root < graph.size(); ++root) {
        if (!seen[root]) stack.emplace_back(root, 0);
        seen[root] = true;
        while (!stack.empty()) {
            const auto [node, at] = stack.back();
            ++stack.back().second;
            if (at == graph[node].size()) {
                order.push_back(node);
                stack.pop_back();
            } else if (const abi::Word next = graph[node][at]; !seen[next]) {
                seen[next] = true;
                stack.emplace_back(next, 0);
            }
        }
    }
    return order;
}

}  // namespace

Graph reversed(const Graph& graph) {
    Graph back(graph.size());
    for (abi::Word from = 0; from < graph.size(); ++from) {
        for (const abi::Word to : graph[from]) back[to].push_back(from);
    }
    return back;
}

std::vector<abi::Word> components_of(const Graph& graph) {
    const Graph back = reversed(graph);
    const std::vector<abi::Word> order = finishing_order(graph);
    std::vector<abi::Word> components(graph.size(), abi::kNone), stack;
    for (auto root = order.rbegin(); root != order.rend(); ++root) {
        for (stack = {*root}; !stack.empty();) {
            const abi::Word node = stack.back();
            stack.pop_back();
            if (components[node] != abi::kNone) continue;
            components[node] = *root;
            stack.insert(stack.end(), back[node].begin(), back[node].end());
        }
    }
    return components;
}

}  // namespace ssf::checking
