#pragma once

// What runs when no action does, on ranges. It follows runtime/core/machine/flow.cpp.

#include "compiler/tools/guide/path.h"

namespace ssf::guide {

// Starts the `init` with that number, where the top level's is the first; or after the last, the story.
void start_init(Ledger& ledger, Path path, Word number);
// The path's frames have all left.
void come_to_rest(Ledger& ledger, Path path);
void take_jump(Ledger& ledger, Path path, Word op);

struct Rest {
    bool prompts = false, runs_dry = false;
};
// Goes on from a node that has no frame.
Rest leave_rest(Ledger& ledger, Path path);

// Gives the path a frame for the action, in which the parameters are anything but for those given.
void push_frame(Ledger& ledger, Path& path, Word frame, std::span<const abi::Operand> arguments);

}  // namespace ssf::guide
