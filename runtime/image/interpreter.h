#pragma once

#include <cstdint>
#include <vector>

#include "runtime/abi/bytecode.h"

namespace ssf {

// Runs bytecode in place of a story's compiled functions. It checks nothing, so it takes only what the compiler has
// just made or the verifier has passed. It may be used from several threads.
class Interpreter {
public:
    explicit Interpreter(bytecode::Logic logic);

    // Makes this the story's engine. It must then stay where it is.
    void attach(abi::Story& story);

    // As that action's abi::Code. If a loop takes the last of the fuel, `dry_loop` gets that loop's name.
    abi::Word run(abi::Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel, abi::Word resume,
                  abi::Word& dry_loop) const;

private:
    bytecode::Logic logic_;
    std::vector<abi::Word> first_entries_;  // For each action.
    std::vector<abi::Word> entries_;        // The instruction for each value of `resume`.
};

}  // namespace ssf
