#pragma once

#include "compiler/ir/ir.h"
#include "runtime/facts/facts.h"
#include "runtime/facts/guide.h"

namespace ssf {

// All that the compiler gives the explorer.
struct Study {
    Facts facts;
    std::unique_ptr<Guide> guide;  // It does no work until it is asked, and is good while the story and its AST live.
};

Study study_of(const ir::Story& story);

}  // namespace ssf
