#pragma once

#include "compiler/tools/guide/script.h"
#include "runtime/facts/guide.h"

namespace ssf::guide {

// An interpreter of the IR that measures as it goes.
std::unique_ptr<Gauge> make_gauge(const Script& script);

}  // namespace ssf::guide
