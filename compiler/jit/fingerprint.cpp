#include "compiler/base/overloaded.h"
#include "compiler/jit/translate.h"

namespace ssf::jitting {

std::string fingerprint(const ir::Function& function) {
    std::string bytes;
    const auto add = [&](auto... fields) {
        (bytes.append(reinterpret_cast<const char*>(&fields), sizeof fields), ...);
    };
    const auto add_values = [&](auto... values) { (add(values.place, values.bits), ...); };
    for (const ir::Block& block : function.blocks) {
        add(block.instructions.size(), block.terminator.index());
        for (const ir::Instruction& instruction : block.instructions) {
            add(instruction.opcode, instruction.real, instruction.fault);
            add_values(instruction.target, instruction.left, instruction.right);
        }
        std::visit(Overloaded{
                       [&](const ir::Jump& jump) { add(jump.target); },
                       [&](const ir::Branch& branch) {
                           add(branch.comparison, branch.real, branch.if_true, branch.if_false);
                           add_values(branch.left, branch.right);
                       },
                       [&](const ir::Repeat& repeat) { add(repeat.target, repeat.fault, repeat.steps); },
                       [&](const ir::Run& run) { add(run.first, run.end, run.next); },
                       [&](const ir::Finish& finish) { add(finish.first); },
                   },
                   block.terminator);
    }
    return bytes;
}

}  // namespace ssf::jitting
