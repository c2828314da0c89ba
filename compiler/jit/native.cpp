#include "compiler/jit/native.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <stdexcept>
#include <string>

#include "compiler/jit/translate.h"

namespace ssf::jitting {
namespace {

constexpr std::size_t kFreedBetweenSweeps = 64;

template <auto kDispose = LLVMDisposeMessage>
[[noreturn]] void fail(char* message) {
    const Handle<char, kDispose> owned(message);
    throw std::runtime_error(std::string("LLVM failed: ") + message);
}

void insist(LLVMErrorRef error) {
    if (error != nullptr) fail<LLVMDisposeErrorMessage>(LLVMGetErrorMessage(error));
}

}  // namespace

Native::Native() {
    // LLVM's list of targets is global, and must be filled only once.
    static const bool has_target = LLVMInitializeNativeTarget() == 0 && LLVMInitializeNativeAsmPrinter() == 0;
    if (!has_target) throw std::runtime_error("LLVM cannot make code for this processor");
    LLVMOrcLLJITRef linker = nullptr;
    insist(LLVMOrcCreateLLJIT(&linker, nullptr));
    linker_.reset(linker);

    const char* triple = LLVMOrcLLJITGetTripleString(linker);
    LLVMTargetRef target = nullptr;
    char* message = nullptr;
    if (LLVMGetTargetFromTriple(triple, &target, &message) != 0) fail(message);
    machine_.reset(LLVMCreateTargetMachine(target, triple, "", "", LLVMCodeGenLevelNone, LLVMRelocDefault,
                                           LLVMCodeModelJITDefault));
}

void Native::dispose(LLVMOrcLLJITRef linker) { LLVMConsumeError(LLVMOrcDisposeLLJIT(linker)); }

LLVMMemoryBufferRef Native::object_file(const ir::Function& function, const std::string& name) const {
    // A context never frees a constant, so each function has its own. It owns the module.
    const Handle<LLVMOpaqueContext, LLVMContextDispose> context(LLVMContextCreate());
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", context.get());
    LLVMSetTarget(module, LLVMOrcLLJITGetTripleString(linker_.get()));
    translate(function, name, module);
    LLVMMemoryBufferRef object = nullptr;
    char* message = nullptr;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine_.get(), module, LLVMObjectFile, &message, &object) != 0)
        fail(message);
    return object;
}

Native::Function Native::compile(const ir::Function& function) {
    const std::string name = "action" + std::to_string(names_++);
    Function compiled;
    compiled.memory.reset(LLVMOrcJITDylibCreateResourceTracker(LLVMOrcLLJITGetMainJITDylib(linker_.get())));
    insist(LLVMOrcLLJITAddObjectFileWithRT(linker_.get(), compiled.memory.get(), object_file(function, name)));
    LLVMOrcExecutorAddress address = 0;
    insist(LLVMOrcLLJITLookup(linker_.get(), &address, name.c_str()));
    compiled.code = reinterpret_cast<abi::Code>(address);  // NOLINT(performance-no-int-to-ptr)
    return compiled;
}

void Native::free(Function function) noexcept {
    LLVMConsumeError(LLVMOrcResourceTrackerRemove(function.memory.get()));
    // Or the function's name would stay for ever. Finding dead names takes a pass over all of them.
    if (++freed_ % kFreedBetweenSweeps != 0) return;
    LLVMOrcSymbolStringPoolClearDeadEntries(
        LLVMOrcExecutionSessionGetSymbolStringPool(LLVMOrcLLJITGetExecutionSession(linker_.get())));
}

}  // namespace ssf::jitting
