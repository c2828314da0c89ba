#include "runtime/image/interpreter.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace ssf {

Interpreter::Interpreter(bytecode::Logic logic) : logic_(std::move(logic)) {
    for (std::size_t action = 0; action + 1 < logic_.starts.size(); ++action) {
        const std::size_t first = entries_.size();
        first_entries_.push_back(static_cast<abi::Word>(first));
        entries_.push_back(0);
        for (abi::Word at = logic_.starts[action]; at < logic_.starts[action + 1]; ++at) {
            const bytecode::Instruction& one = logic_.instructions[at];
            if (one.opcode != bytecode::Opcode::run) continue;
            entries_.resize(std::max(entries_.size(), first + one.right + 1));
            entries_[first + one.right] = one.target;
        }
    }
}

void Interpreter::attach(abi::Story& story) {
    story.engine = this;
    story.run = [](void* self, abi::Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel,
                   abi::Word resume) {
        abi::Word dry_loop = 0;
        return static_cast<const Interpreter*>(self)->run(action, frame, variables, fuel, resume, dry_loop);
    };
}

abi::Word Interpreter::run(abi::Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel,
                           abi::Word resume, abi::Word& dry_loop) const {
    using bytecode::Opcode;
    namespace checked = abi::checked;
    // By abi::Place, so that reading a value takes no branch.
    const abi::Slot* const banks[] = {nullptr, logic_.constants.data(), frame, variables};
    const auto value = [&](abi::Word one) -> const abi::Slot& {
        return banks[static_cast<std::size_t>(bytecode::place_of(one))][bytecode::index_of(one)];
    };
    const bytecode::Instruction* const first = logic_.instructions.data() + logic_.starts[action];
    for (const bytecode::Instruction* next = first + entries_[first_entries_[action] + resume];;) {
        const bytecode::Instruction& one = *next++;
        const auto left = [&]() -> const abi::Slot& { return value(one.left); };
        const auto right = [&]() -> const abi::Slot& { return value(one.right); };
        // A target is never a constant.
        const auto target = [&]() -> abi::Slot& { return const_cast<abi::Slot&>(value(one.target)); };
        const auto branch = [&](bool holds) { next = first + (holds ? one.target : one.other); };
        switch (one.opcode) {
            case Opcode::copy:
                target() = left();
                break;
            case Opcode::to_float:
                target().f = static_cast<double>(left().i);
                break;
            case Opcode::add:
                if (!checked::add(target().i, left().i, right().i)) return one.other;
                break;
            case Opcode::subtract:
                if (!checked::subtract(target().i, left().i, right().i)) return one.other;
                break;
            case Opcode::multiply:
                if (!checked::multiply(target().i, left().i, right().i)) return one.other;
                break;
            case Opcode::divide:
                if (right().i == 0) return one.other + 1;
                if (!checked::divide(target().i, left().i, right().i)) return one.other;
                break;
            case Opcode::remainder:
                if (right().i == 0) return one.other + 1;
                target().i = checked::remainder(left().i, right().i);
                break;
            case Opcode::add_real:
                if (!checked::finite(target().f, left().f + right().f)) return one.other;
                break;
            case Opcode::subtract_real:
                if (!checked::finite(target().f, left().f - right().f)) return one.other;
                break;
            case Opcode::multiply_real:
                if (!checked::finite(target().f, left().f * right().f)) return one.other;
                break;
            case Opcode::divide_real:
                if (right().f == 0) return one.other + 1;
                if (!checked::finite(target().f, left().f / right().f)) return one.other;
                break;
            case Opcode::equal:
                branch(left().i == right().i);
                break;
            case Opcode::less:
                branch(left().i < right().i);
                break;
            case Opcode::less_equal:
                branch(left().i <= right().i);
                break;
            case Opcode::equal_real:
                branch(left().f == right().f);
                break;
            case Opcode::less_real:
                branch(left().f < right().f);
                break;
            case Opcode::less_equal_real:
                branch(left().f <= right().f);
                break;
            case Opcode::repeat:
                if ((*fuel -= one.left) < 0) {
                    dry_loop = one.right;
                    return one.other;
                }
                [[fallthrough]];
            case Opcode::jump:
                next = first + one.target;
                break;
            case Opcode::run:
            case Opcode::finish:
                return one.left;
        }
    }
}

}  // namespace ssf
