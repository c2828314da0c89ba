// It keeps to what LLVM's fast instruction selector knows, so there is no `switch` and no call but the overflow checks.

#include "compiler/jit/translate.h"

#include <llvm-c/Core.h>

#include <algorithm>
#include <array>
#include <span>

#include "compiler/base/overloaded.h"
#include "runtime/value/handle.h"

namespace ssf::jitting {
namespace {

constexpr std::array kIntTests = {LLVMIntEQ, LLVMIntNE, LLVMIntSLT, LLVMIntSLE, LLVMIntSGT, LLVMIntSGE};
constexpr std::array kRealTests = {LLVMRealOEQ, LLVMRealUNE, LLVMRealOLT, LLVMRealOLE, LLVMRealOGT, LLVMRealOGE};
constexpr std::int64_t kExponent = 0x7FF0'0000'0000'0000;

class Translator {
public:
    Translator(LLVMModuleRef module, const std::string& name)
        : module_(module),
          context_(LLVMGetModuleContext(module)),
          builder_(LLVMCreateBuilderInContext(context_)),
          word_(LLVMInt32TypeInContext(context_)),
          int_(LLVMInt64TypeInContext(context_)),
          real_(LLVMDoubleTypeInContext(context_)) {
        LLVMTypeRef slots = LLVMPointerType(int_, 0);
        std::array parameters = {slots, slots, slots, word_};
        function_ = LLVMAddFunction(module, name.c_str(), LLVMFunctionType(word_, parameters.data(), 4, 0));
        // With no unwind table, a function takes one page of memory instead of two.
        const std::string_view nounwind = "nounwind";
        const unsigned kind = LLVMGetEnumAttributeKindForName(nounwind.data(), nounwind.size());
        LLVMAddAttributeAtIndex(function_, LLVMAttributeFunctionIndex, LLVMCreateEnumAttribute(context_, kind, 0));
    }

    void define(const ir::Function& function) {
        enter(new_block());
        std::vector<Entry> entries = {{0, ir::BlockId{0}}};
        for (const ir::Block& block : function.blocks) {
            blocks_.push_back(new_block());
            const auto* run = std::get_if<ir::Run>(&block.terminator);
            if (run != nullptr) entries.emplace_back(static_cast<abi::Word>(run->end), run->next);
            const auto* repeat = std::get_if<ir::Repeat>(&block.terminator);
            if (repeat != nullptr)
                entries.emplace_back(kAtLoop + static_cast<abi::Word>(repeat->target), repeat->target);
        }
        std::sort(entries.begin(), entries.end());
        dispatch(entries);
        for (std::size_t at = 0; at < blocks_.size(); ++at) {
            enter(blocks_[at]);
            for (const ir::Instruction& instruction : function.blocks[at].instructions) {
                LLVMValueRef result = instruction.real ? real_result(instruction) : int_result(instruction);
                LLVMBuildStore(out(), result, address(instruction.target));
            }
            terminate(function.blocks[at].terminator);
        }
    }

private:
    enum Parameter : unsigned { frame, variables, fuel, resume };
    // Where each value of `resume` leads.
    using Entry = std::pair<abi::Word, ir::BlockId>;

    LLVMBuilderRef out() const { return builder_.get(); }
    LLVMValueRef parameter(Parameter which) const { return LLVMGetParam(function_, which); }
    LLVMBasicBlockRef block(ir::BlockId id) const { return blocks_[static_cast<std::size_t>(id)]; }
    LLVMBasicBlockRef new_block() const { return LLVMAppendBasicBlockInContext(context_, function_, ""); }
    void enter(LLVMBasicBlockRef block) const { LLVMPositionBuilderAtEnd(out(), block); }
    LLVMValueRef constant(std::int64_t bits) const { return LLVMConstInt(int_, static_cast<std::uint64_t>(bits), 0); }
    LLVMValueRef equals(LLVMValueRef value, std::int64_t bits) const {
        return LLVMBuildICmp(out(), LLVMIntEQ, value, constant(bits), "");
    }

    void dispatch(std::span<const Entry> entries) {
        if (entries.size() == 1) {
            LLVMBuildBr(out(), block(entries[0].second));
            return;
        }
        const std::size_t half = entries.size() / 2;
        LLVMBasicBlockRef low = new_block(), high = new_block();
        LLVMValueRef middle = LLVMConstInt(word_, entries[half].first, 0);
        LLVMBuildCondBr(out(), LLVMBuildICmp(out(), LLVMIntULT, parameter(resume), middle, ""), low, high);
        enter(low);
        dispatch(entries.first(half));
        enter(high);
        dispatch(entries.subspan(half));
    }

    LLVMValueRef address(const ir::Value& value) const {
        LLVMValueRef slot = constant(value.bits);
        return LLVMBuildGEP2(out(), int_, parameter(value.place == abi::Place::local ? frame : variables), &slot, 1,
                             "");
    }

    LLVMValueRef bits(const ir::Value& value) const {
        return value.place == abi::Place::constant ? constant(value.bits)
                                                   : LLVMBuildLoad2(out(), int_, address(value), "");
    }

    LLVMValueRef real(const ir::Value& value) const { return LLVMBuildBitCast(out(), bits(value), real_, ""); }

    void give(ir::OpId op, abi::Word after = 0) const {
        LLVMBuildRet(out(), LLVMConstInt(word_, static_cast<abi::Word>(op) + after, 0));
    }

    void give_if(LLVMValueRef condition, ir::OpId op, abi::Word after = 0) const {
        LLVMBasicBlockRef failed = new_block(), fine = new_block();
        LLVMMoveBasicBlockAfter(fine, LLVMGetInsertBlock(out()));
        LLVMBuildCondBr(out(), condition, failed, fine);
        enter(failed);
        give(op, after);
        enter(fine);
    }

    LLVMValueRef checked(std::string_view intrinsic, const ir::Instruction& instruction) {
        const unsigned id = LLVMLookupIntrinsicID(intrinsic.data(), intrinsic.size());
        std::array operands = {bits(instruction.left), bits(instruction.right)};
        LLVMValueRef pair = LLVMBuildCall2(out(), LLVMIntrinsicGetType(context_, id, &int_, 1),
                                           LLVMGetIntrinsicDeclaration(module_, id, &int_, 1), operands.data(), 2, "");
        LLVMValueRef result = LLVMBuildExtractValue(out(), pair, 0, "");
        give_if(LLVMBuildExtractValue(out(), pair, 1, ""), instruction.fault);
        return result;
    }

    LLVMValueRef int_division(const ir::Instruction& instruction) const {
        LLVMValueRef left = bits(instruction.left), right = bits(instruction.right);
        give_if(equals(right, 0), instruction.fault, 1);
        if (instruction.opcode == ir::Opcode::divide) {
            give_if(LLVMBuildAnd(out(), equals(left, INT64_MIN), equals(right, -1), ""), instruction.fault);
            return LLVMBuildSDiv(out(), left, right, "");
        }
        // The processor traps on the lowest int % -1, and anything % 1 is the same 0.
        return LLVMBuildSRem(out(), left, LLVMBuildSelect(out(), equals(right, -1), constant(1), right, ""), "");
    }

    LLVMValueRef int_result(const ir::Instruction& instruction) {
        switch (instruction.opcode) {
            case ir::Opcode::add:
                return checked("llvm.sadd.with.overflow", instruction);
            case ir::Opcode::subtract:
                return checked("llvm.ssub.with.overflow", instruction);
            case ir::Opcode::multiply:
                return checked("llvm.smul.with.overflow", instruction);
            case ir::Opcode::divide:
            case ir::Opcode::remainder:
                return int_division(instruction);
            case ir::Opcode::copy:
            case ir::Opcode::to_float:
                break;
        }
        return bits(instruction.left);
    }

    LLVMValueRef finite(LLVMOpcode opcode, const ir::Instruction& instruction) const {
        LLVMValueRef result = LLVMBuildBinOp(out(), opcode, real(instruction.left), real(instruction.right), "");
        result = LLVMBuildBitCast(out(), result, int_, "");
        give_if(equals(LLVMBuildAnd(out(), result, constant(kExponent), ""), kExponent), instruction.fault);
        return result;
    }

    // The float's bits.
    LLVMValueRef real_result(const ir::Instruction& instruction) const {
        switch (instruction.opcode) {
            case ir::Opcode::to_float:
                return LLVMBuildBitCast(out(), LLVMBuildSIToFP(out(), bits(instruction.left), real_, ""), int_, "");
            case ir::Opcode::add:
                return finite(LLVMFAdd, instruction);
            case ir::Opcode::subtract:
                return finite(LLVMFSub, instruction);
            case ir::Opcode::multiply:
                return finite(LLVMFMul, instruction);
            case ir::Opcode::divide:
                // Either zero: the sign is left out.
                give_if(equals(LLVMBuildAnd(out(), bits(instruction.right), constant(INT64_MAX), ""), 0),
                        instruction.fault, 1);
                return finite(LLVMFDiv, instruction);
            case ir::Opcode::copy:
            case ir::Opcode::remainder:
                break;
        }
        return bits(instruction.left);
    }

    LLVMValueRef test(const ir::Branch& branch) const {
        const auto comparison = static_cast<std::size_t>(branch.comparison);
        if (branch.real) return LLVMBuildFCmp(out(), kRealTests[comparison], real(branch.left), real(branch.right), "");
        return LLVMBuildICmp(out(), kIntTests[comparison], bits(branch.left), bits(branch.right), "");
    }

    void spend_fuel(ir::OpId fault, std::uint32_t steps) const {
        LLVMValueRef left = LLVMBuildSub(out(), LLVMBuildLoad2(out(), int_, parameter(fuel), ""), constant(steps), "");
        LLVMBuildStore(out(), left, parameter(fuel));
        give_if(LLVMBuildICmp(out(), LLVMIntSLT, left, constant(0), ""), fault);
    }

    void terminate(const ir::Terminator& terminator) const {
        std::visit(Overloaded{
                       [&](const ir::Jump& jump) { LLVMBuildBr(out(), block(jump.target)); },
                       [&](const ir::Branch& branch) {
                           LLVMBuildCondBr(out(), test(branch), block(branch.if_true), block(branch.if_false));
                       },
                       [&](const ir::Repeat& repeat) {
                           spend_fuel(repeat.fault, repeat.steps);
                           LLVMBuildBr(out(), block(repeat.target));
                       },
                       [&](const ir::Run& run) { give(run.first); },
                       [&](const ir::Finish& finish) { give(finish.first); },
                   },
                   terminator);
    }

    LLVMModuleRef module_;
    LLVMContextRef context_;
    Handle<LLVMOpaqueBuilder, LLVMDisposeBuilder> builder_;
    LLVMTypeRef word_, int_, real_;
    LLVMValueRef function_ = nullptr;
    std::vector<LLVMBasicBlockRef> blocks_;
};

}  // namespace

void translate(const ir::Function& function, const std::string& name, LLVMModuleRef module) {
    Translator(module, name).define(function);
}

}  // namespace ssf::jitting
