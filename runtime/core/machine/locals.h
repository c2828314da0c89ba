#pragma once

// A frame's parameters and `let`s, by name.

#include <vector>

#include "runtime/core/machine/program.h"

namespace ssf::core {

// Those in scope at a pause or a call of that action, the innermost first.
std::vector<const abi::Local*> locals_at(const abi::Story& story, Word action, Word op);

Datum get(const Task& task, const Frame& frame, const abi::Local& local);
void set(Task& task, const Frame& frame, const abi::Local& local, Datum value);

}  // namespace ssf::core
