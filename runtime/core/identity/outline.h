#pragma once

// What a save remembers of the story that it was made in: for each action that it refers to, the statements of one
// sort in their order, each with its wording, its effects and the logic around it.

#include <ssf/abi.h>

#include <cstdint>
#include <vector>

#include "runtime/core/identity/wording.h"

namespace ssf::core {

using abi::kNone;
using abi::Word;

// A key is a hash of a name or of source text.
struct Name {
    Word scene = 0;  // 0 at top level.
    Word name = 0;

    auto operator<=>(const Name&) const = default;
};

// A statement or an option. The hashes of logic come from the compiler, and no word of prose is in them.
struct Entry {
    Wording words;  // Its own; for one that has few or none, also those of the lines before it.
    Word effects = 0;
    std::uint16_t before = 0;  // The logic since the entry before it.
    std::uint16_t after = 0;   // The logic that follows a question; for an option, its first line.
    Word version = 0;
    bool only_one = false;  // Nothing else in the story has its `key`, so it can be followed to another action.
    std::uint16_t key = 0;
    std::vector<Entry> options;
};

struct Outline {
    // Files hold these numbers.
    enum class Sort : std::uint8_t { line, blank, popup, choice, ask, external, call, ending, draw, screen };
    static constexpr Sort kLastSort = Sort::screen;

    Name action;
    Sort sort = Sort::line;
    Name subject;  // The action that is called, or the `extern func`.
    // A long action is outlined in parts: how many statements of that sort stand before and after this one.
    Word skipped = 0, rest = 0;
    std::vector<Entry> entries;
};

// Counts through the entries of all of a save's outlines.
using Ref = Word;

}  // namespace ssf::core
