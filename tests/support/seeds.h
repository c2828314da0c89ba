#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace ssf::testing {

// The seeds from 1 to `usual`. SSF_SEEDS=FIRST-LAST, or one number, asks for others.
inline std::vector<std::uint64_t> seeds(std::uint64_t usual) {
    std::uint64_t first = 1, last = usual;
    if (const char* asked = std::getenv("SSF_SEEDS")) {
        const std::string range = asked;
        first = std::stoull(range);
        last = std::stoull(range.substr(range.find('-') + 1));
    }
    std::vector<std::uint64_t> all;
    while (first <= last) all.push_back(first++);
    return all;
}

}  // namespace ssf::testing
