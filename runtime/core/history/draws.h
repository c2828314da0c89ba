#pragma once

// Random numbers. A draw depends on its site and on how often that site was drawn from, and on nothing else,
// so a new `random` does not shift the others.

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/core/machine/stored.h"

namespace ssf::core {

// SplitMix64, with rejection for an even spread. docs/save-format.md specifies it; saves depend on it.
std::int64_t roll(std::uint64_t salt, std::int64_t visit, std::int64_t low, std::int64_t high);

// The draws made at one site. They can be rolled again, so only their ranges are kept;
// a result that was forced has a range of one number.
struct DrawLog {
    struct Run {
        std::int64_t end;  // The visit after its last.
        std::int64_t low, high;
    };
    std::optional<std::uint64_t> salt;
    std::vector<Run> runs;
    std::vector<Stored> picked{};  // For `pick` and `shuffled`: what each draw gave, since places can change.

    std::int64_t size() const { return runs.empty() ? 0 : runs.back().end; }
    std::int64_t at(std::int64_t visit) const;
    // Records the draws up to and including `visit`.
    void add(std::int64_t visit, std::int64_t low, std::int64_t high);
    void cut(std::int64_t size);
};

}  // namespace ssf::core
