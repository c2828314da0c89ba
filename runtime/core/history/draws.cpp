#include "runtime/core/history/draws.h"

#include <algorithm>

namespace ssf::core {
namespace {

constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;

std::uint64_t split_mix(std::uint64_t x) {
    x = (x ^ x >> 30U) * 0xBF58476D1CE4E5B9;
    x = (x ^ x >> 27U) * 0x94D049BB133111EB;
    return x ^ x >> 31U;
}

}  // namespace

std::int64_t roll(std::uint64_t salt, std::int64_t visit, std::int64_t low, std::int64_t high) {
    const std::uint64_t count = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    std::uint64_t bits = split_mix(salt + (static_cast<std::uint64_t>(visit) + 1) * kGolden);
    if (count == 0) return static_cast<std::int64_t>(bits);
    // Only a number below `count` can be among those rejected, which saves a division.
    while (bits < count && bits < (0 - count) % count) bits = split_mix(bits + kGolden);
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + bits % count);
}

std::int64_t DrawLog::at(std::int64_t visit) const {
    const Run& run = *std::partition_point(runs.begin(), runs.end(), [&](const Run& one) { return one.end <= visit; });
    return roll(salt.value_or(0), visit, run.low, run.high);
}

void DrawLog::add(std::int64_t visit, std::int64_t low, std::int64_t high) {
    if (runs.empty() || runs.back().low != low || runs.back().high != high) runs.push_back({0, low, high});
    runs.back().end = visit + 1;
}

void DrawLog::cut(std::int64_t size) {
    if (std::ssize(picked) > size) picked.resize(static_cast<std::size_t>(size));
    while (!runs.empty() && (runs.size() == 1 ? 0 : runs[runs.size() - 2].end) >= size) runs.pop_back();
    if (!runs.empty()) runs.back().end = std::min(runs.back().end, size);
}

}  // namespace ssf::core
