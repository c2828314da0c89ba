#pragma once

// A search that knows nothing of what a story reads: it copies whole states and tries every result of `random`.

#include <ssf/abi.h>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ssf::testing {

struct BruteForce {
    std::vector<bool> reached;                   // For each op.
    std::map<std::string, std::size_t> endings;  // The fewest decisions to each.
    std::set<abi::Word> error_lines;
    bool can_get_stuck = false;
};

// Types each of `lines` wherever it can. Nothing if there are more than `most_states`.
// With `fold`, ints from 12 on count as the same if they are equal modulo 6.
std::optional<BruteForce> brute_force(const abi::Story& story, const std::set<std::string>& lines, bool fold,
                                      std::size_t most_states);

}  // namespace ssf::testing
