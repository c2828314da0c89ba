#pragma once

// Tests and their values, in a writer's words.

#include <string>

#include "compiler/tools/guide/prove.h"

namespace ssf::guide {

// The condition that a side lies in, in backticks, and whether taking the side makes it hold. The text is empty for
// a branch that the writer did not write.
struct Condition {
    std::string text;
    bool holds = true;
    std::string never{};  // How to say that it is never so, where the usual words will not do.
};
Condition condition_at(const Script& script, Side side);

// Why a side is never taken, if the bounds show it.
std::string bound_at(const Script& script, Side side, const Compared& compared);
std::string shortfall_at(const Script& script, const Gauge::Reading& reading);

}  // namespace ssf::guide
