#pragma once

#include <ssf/abi.h>

#include <vector>

namespace ssf::checking {

// For each node, those that it leads to.
using Graph = std::vector<std::vector<abi::Word>>;

Graph reversed(const Graph& graph);
// For each node, one node that stands for all those that it can reach and be reached from.
std::vector<abi::Word> components_of(const Graph& graph);

}  // namespace ssf::checking
