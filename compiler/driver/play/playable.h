#pragma once

// From a checked story to one that a Game can play, in this process.

#include <cstdint>
#include <functional>
#include <memory>

#include "compiler/ir/ir.h"

namespace ssf {

enum class Backend : std::uint8_t {
    jit,  // In a build without LLVM this is `cpp`, and says so.
    cpp,  // Emits C++, and loads what the C++ compiler makes of it.
};

// It keeps alive all that it needs.
using Playable = std::shared_ptr<const abi::Story>;

// Throws std::runtime_error, naming the cause, if the C++ compiler is needed and fails.
Playable make_playable(ir::Story story, Backend backend = Backend::jit);

// make_playable() for one version of a story after another. The JIT reuses the code of versions that are still held.
std::function<Playable(ir::Story)> playable_maker(Backend backend);

}  // namespace ssf
