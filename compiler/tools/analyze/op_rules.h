#pragma once

#include "compiler/tools/analyze/tracer.h"

namespace ssf::analysis {

// Adds the op's steps, which may be none.
void trace_op(Tracer& tracer, Word op);

}  // namespace ssf::analysis
