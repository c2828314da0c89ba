#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/core/identity/outline.h"

namespace ssf::core {

struct Partner {
    Word index = kNone;     // Among the new entries; kNone if it is gone, or if several fit equally.
    bool disputed = false;  // Its words point to one entry, and its effects or its body to another.
};

enum class Aligned : std::uint8_t { lines, statements, options };

// Says what has become of each old entry.
std::vector<Partner> align(std::span<const Entry> old, std::span<const Entry> now, Aligned what);

// Whether the two differ in nothing but words.
bool have_same_structure(std::span<const Entry> old, std::span<const Entry> now);

}  // namespace ssf::core
