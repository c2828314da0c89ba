#pragma once

// What the compiler works out about a story so that the explorer can take many states for one.
// Indexes are those of the story's tables.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/facts/numbers_apart.h"

namespace ssf {

// What about a value can change the way that a story goes. Showing it changes nothing.
struct Interest {
    bool matters = false;
    bool whole = false;                    // For a string or a float: any two values may differ.
    std::optional<NumbersApart> number;    // An int, a bool or a member; or what `int()` makes of a string.
    std::optional<NumbersApart> length;    // A string's.
    std::vector<std::string> words;        // What a string is compared with,
    std::vector<std::string> lower_words;  // and its lower case.
    std::vector<std::int64_t> hints;       // Numbers that it, or what is made of it, is compared with.

    bool operator==(const Interest&) const = default;
};

// A set of small indexes.
struct Bits {
    std::vector<std::uint64_t> words;

    explicit Bits(std::size_t size = 0) : words((size + 63) / 64) {}
    bool has(std::size_t index) const { return (words[index / 64] >> index % 64 & 1U) != 0; }
    bool any() const {
        return std::ranges::any_of(words, [](std::uint64_t word) { return word != 0; });
    }
    void add(std::size_t index) { words[index / 64] |= std::uint64_t{1} << index % 64; }
    void remove(std::size_t index) { words[index / 64] &= ~(std::uint64_t{1} << index % 64); }
    void add(const Bits& other) {
        for (std::size_t at = 0; at < other.words.size(); ++at) words[at] |= other.words[at];
    }
    bool operator==(const Bits&) const = default;
};

struct Facts {
    using Index = std::uint32_t;

    // A part of a playthrough's state that matters somewhere. A frame holds only scalars and strings.
    // Any other box counts as a string here.
    struct Item {
        enum class Kind : std::uint8_t { ending, scalar, string, visits, has_come, dialog, turns };
        Kind kind = Kind::ending;
        Index index = 0;  // A slot, a scene, a dialog or a draw.
        Index interest = 0;

        bool operator==(const Item&) const = default;
    };
    // The first item is no part of the state: it counts as read wherever an ending may lie ahead.
    static constexpr Index kEnding = 0;

    // What a frame that stands at an op may yet read, by itself or through what it leads to.
    struct Point {
        Index items = 0;  // Into `sets`.
        std::vector<Item> locals;

        bool operator==(const Point&) const = default;
    };

    struct Sample {
        Index command = 0;
        std::int64_t bits = 0;
        std::string chars;
    };

    std::vector<Interest> interests;  // The first is of a value that does not matter.
    std::vector<Item> items;
    std::vector<Bits> sets;  // Of items.
    std::vector<Point> points;

    std::vector<Index> point_of_op;
    std::vector<Index> interest_of_op;  // In what a `random`, an `ask` or an `extern func` gives.
    std::vector<Index> interest_of_parameter;

    // What may be read once an action starts, once a scene is entered, and once a scene has nothing left to run.
    std::vector<Bits> from_action, from_entering, from_rest;
    Bits persistent;  // Those that the next playthrough may read.

    // For each option: whether it is `once`, with a mark that nothing else reads or clears.
    std::vector<bool> has_private_mark;
    std::vector<Sample> samples;
};

}  // namespace ssf
