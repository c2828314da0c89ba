#pragma once

// What two entries have in common, and whether that is enough to give one the answer that the other got.

#include <cstdint>

#include "runtime/core/identity/outline.h"

namespace ssf::core {

inline constexpr int kSameWords = 100, kCloseWords = 70, kSomeLikeness = 55;

enum class Kinship : std::uint8_t {
    unrelated,
    overlap,  // One does all that the other does, and more.
    amounts,  // They differ only in numbers added or compared, or in staging.
    same,
};
// Those of all the options, for a choice.
Word effects_of(const Entry& entry);
Kinship kinship(Word effects, Word others);

// Of the words, from 0 to 100. Half of a choice's is that of its options.
int likeness(const Entry& a, const Entry& b);

// `lead_stays` says that the old entry's words still stand a little before the new one.
bool is_same_question(const Entry& old, const Entry& now, bool lead_stays);
bool is_same_option(const Entry& old, const Entry& now);

}  // namespace ssf::core
