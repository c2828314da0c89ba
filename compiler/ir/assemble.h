#pragma once

#include "compiler/ir/ir.h"
#include "runtime/abi/bytecode.h"

namespace ssf::ir {

// The story's logic as bytecode; a broken action gets none. Bad IR gives bytecode that the verifier refuses.
bytecode::Logic assemble(const Story& story);

}  // namespace ssf::ir
