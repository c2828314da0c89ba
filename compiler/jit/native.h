#pragma once

#include <llvm-c/LLJIT.h>
#include <llvm-c/TargetMachine.h>

#include <cstddef>
#include <string>

#include "compiler/ir/ir.h"
#include "runtime/value/handle.h"

namespace ssf::jitting {

// Makes machine code in this process. Failures throw std::runtime_error. It is for one thread at a time.
class Native {
public:
    struct Function {
        abi::Code code = nullptr;
        Handle<LLVMOrcOpaqueResourceTracker, LLVMOrcReleaseResourceTracker> memory;
    };

    Native();

    Function compile(const ir::Function& function);
    void free(Function function) noexcept;

private:
    static void dispose(LLVMOrcLLJITRef linker);
    LLVMMemoryBufferRef object_file(const ir::Function& function, const std::string& name) const;

    Handle<LLVMOrcOpaqueLLJIT, dispose> linker_;
    Handle<LLVMOpaqueTargetMachine, LLVMDisposeTargetMachine> machine_;
    std::size_t names_ = 0, freed_ = 0;
};

}  // namespace ssf::jitting
