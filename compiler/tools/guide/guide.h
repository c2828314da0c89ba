#pragma once

#include "compiler/ir/ir.h"
#include "runtime/facts/guide.h"

namespace ssf {

// It does no work until it is asked, and is good while the story and its AST live.
std::unique_ptr<Guide> make_guide(const ir::Story& story);

}  // namespace ssf
