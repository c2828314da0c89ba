#pragma once

#include <memory>
#include <vector>

#include "runtime/core/identity/names.h"

namespace ssf::core {

// Finds what a save refers to in a story that may have changed. Where the evidence does not single one out, it gives
// kNone.
class Finder {
public:
    virtual ~Finder() = default;

    // The op that stands in its place.
    virtual Word statement(Ref ref) = 0;
    // Whether an answer to `path[0]`, which was reached by the calls after it, holds for what stands there now.
    virtual bool asks_the_same(std::span<const Ref> path) = 0;
    // Among those of the choice that stands in its place.
    virtual Word option(Ref choice, Word option) = 0;
    // A row of `draws`.
    virtual Word draw(Ref ref) = 0;
    // Whether the save's story is known to have had that question.
    virtual bool knew(Word op) = 0;
    // Whether it is found with much the same words.
    virtual bool reads_alike(Ref ref) = 0;
};

// The outlines must outlive it.
std::unique_ptr<Finder> outline_finder(Program& program, Names& names, const std::vector<Outline>& outlines);

}  // namespace ssf::core
