#pragma once

#include "compiler/ir/ir.h"
#include "compiler/tools/analyze/flow.h"
#include "runtime/facts/facts.h"

namespace ssf {

// Works out which values can change the way that a story goes, where, and how finely they must be told apart.
// It errs only toward telling too much apart. Small steps, and numbers from outside, are taken to stay far
// from an overflow.
Facts analyze(const ir::Story& story, const analysis::Flow& flow);

}  // namespace ssf
