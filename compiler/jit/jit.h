#pragma once

// Runs a checked story in this process, with LLVM. It exists only where SSF_JIT is defined.

#include <cstddef>
#include <cstdint>
#include <memory>

#include "compiler/ir/ir.h"

namespace ssf {

class Jit {
public:
    // About as many steps as the interpreter loses the time of one compilation over.
    static constexpr std::int64_t kWorthCompiling = 250'000;

    // An action is interpreted until its loops have spent `patience` steps. With 0, it is compiled when it first runs.
    explicit Jit(std::int64_t patience = kWorthCompiling);
    ~Jit();

    // The story as the runtime takes it. It keeps alive all that it needs, and may be played from several threads.
    // It shares the code of any story from this Jit that is still held and has the same logic.
    std::shared_ptr<const abi::Story> load(ir::Story story);

    // How many functions have been compiled in all, and how many of them are still in memory.
    std::size_t functions_compiled() const;
    std::size_t functions_held() const;

private:
    class Engine;
    std::shared_ptr<Engine> engine_;
};

}  // namespace ssf
