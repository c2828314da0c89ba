#pragma once

// A story's logic as data, for the interpreter. It means what the IR in compiler/ir/ir.h means.

#include <ssf/abi.h>

#include <vector>

#include "runtime/abi/exhaustive.h"

namespace ssf::bytecode {

using abi::Word;

enum class Opcode : Word {
    // target = left, or left OP right. All three are values. `other` is the `fail` op of an overflow, and the op after
    // that is for a zero divisor.
    copy,
    to_float,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    add_real,
    subtract_real,
    multiply_real,
    divide_real,
    // Goes to `target` if that holds of the values `left` and `right`, else to `other`.
    equal,
    less,
    less_equal,
    equal_real,
    less_real,
    less_equal_real,
    jump,  // To `target`.
    // The same, and the only way back. It spends `left` steps, and with none left gives the `fail` op `other`.
    // `right` names the loop, by its first block in the IR.
    repeat,
    run,     // Gives the ops from `left` up to `right`, and is resumed at `target`.
    finish,  // The same for ops that leave the action.
};

// Ops and instructions are counted from their action's first.
struct Instruction {
    Opcode opcode;
    Word left = 0, right = 0, target = 0, other = 0;
};

// A value is a slot of the frame or of the variables, or a row of `constants`.
inline constexpr Word kHighestIndex = abi::kNone >> 2U;
constexpr Word value_at(abi::Place place, Word index) { return index << 2U | static_cast<Word>(place); }
constexpr abi::Place place_of(Word value) { return static_cast<abi::Place>(value & 3U); }
constexpr Word index_of(Word value) { return value >> 2U; }

struct Logic {
    std::vector<Word> starts = {0};  // Each action's first instruction, then the end of the last.
    std::vector<Instruction> instructions;
    std::vector<abi::Slot> constants;
};

}  // namespace ssf::bytecode
