#pragma once

#include <cstdint>
#include <memory>

#include "compiler/ir/ir.h"

namespace ssf {

enum class Backend : std::uint8_t {
    jit,  // In a build without LLVM this is `cpp`, and says so once.
    cpp,  // Emits C++, and loads what the C++ compiler makes of it.
};

// The story as Game takes it. It keeps alive all that it needs.
// Throws std::runtime_error, naming the cause, if the C++ compiler is needed and fails.
std::shared_ptr<const abi::Story> make_playable(ir::Story story, Backend backend = Backend::jit);

}  // namespace ssf
