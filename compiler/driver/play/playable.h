#pragma once

// From a checked story to one that a Game can play, in this process.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "compiler/driver/command_line.h"
#include "compiler/ir/ir.h"

namespace ssf {

enum class Backend : std::uint8_t {
    fastest,      // The interpreter, and for busy loops the JIT if this build has one.
    interpreter,  // As a packed game.
    jit,          // For every action.
    cpp,          // Emits C++, and loads what the C++ compiler makes of it.
};

// --backend, and --aot.
class BackendOption {
public:
    explicit BackendOption(driver::CommandLine& line);
    BackendOption(const BackendOption&) = delete;

    Backend chosen() const;

private:
    std::string name_;
    bool aot_ = false;
};

// It keeps alive all that it needs.
using Playable = std::shared_ptr<const abi::Story>;

// Throws std::runtime_error, naming the cause, if the back end is missing or fails.
Playable make_playable(ir::Story story, Backend backend = Backend::fastest);

// make_playable() for one version of a story after another. The JIT reuses the code of versions that are still held.
std::function<Playable(ir::Story)> playable_maker(Backend backend);

}  // namespace ssf
