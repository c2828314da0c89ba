#pragma once

// From what was not reached to the few causes of it.

#include "compiler/tools/guide/script.h"
#include "runtime/facts/guide.h"

namespace ssf::guide {

// The sides that are proved never to be taken, each with its bound if there is one.
using Barred = std::map<Side, std::string>;

std::vector<Region> find_regions(const Script& script, const Goals& reached, const Barred& barred);
std::string conditions_of(const Script& script, Word option);

}  // namespace ssf::guide
