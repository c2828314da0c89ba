#pragma once

#include <llvm-c/Types.h>

#include <string>

#include "compiler/ir/ir.h"

namespace ssf::jitting {

// Added to the index of a loop's first block, it is a `resume` that starts a turn of that loop.
inline constexpr abi::Word kAtLoop = 0x8000'0000;

// Defines the function in `module` as an abi::Code.
void translate(const ir::Function& function, const std::string& name, LLVMModuleRef module);

// Equal for two functions only if translate() makes the same of them. Source lines play no part.
std::string fingerprint(const ir::Function& function);

}  // namespace ssf::jitting
