#pragma once

// A frame's parameters and `let`s, by name.

#include <vector>

#include "runtime/core/machine/program.h"

namespace ssf::core {

// Those in scope at a pause or a call of that action, the innermost first.
std::vector<const abi::Local*> locals_at(const abi::Story& story, Word action, Word op);

// What each `for` that the main task is in stands at, the innermost first. Only the innermost calls count.
struct LoopValue {
    abi::TypeId type;
    Datum value;
};
std::vector<LoopValue> loop_values(const Program& program, const State& state);

// What the `for` that owns that local has still to go over. `locals` is all that locals_at() gave.
Box items_to_come(const Task& task, const Frame& frame, std::span<const abi::Local* const> locals, std::size_t at);

Datum get(const Task& task, const Frame& frame, const abi::Local& local);
void set(Task& task, const Frame& frame, const abi::Local& local, Datum value);

}  // namespace ssf::core
