#include "compiler/tools/guide/path.h"

#include <algorithm>

namespace ssf::guide {

Path Path::under(Word parent) const {
    ledger_->spend(ranges.size());
    Path copy = *this;
    copy.term = parent;
    return copy;
}

Word Path::cell_of(const ir::Value& value) const {
    if (value.place == abi::Place::variable) return ledger_->model.of_slot[static_cast<Word>(value.bits)];
    return value.place == abi::Place::local ? ledger_->frame(at.frame).base + static_cast<Word>(value.bits) : kNone;
}

Range Path::read(const ir::Value& value, bool real) const {
    if (const Word cell = cell_of(value); cell != kNone) return ranges[cell];
    if (value.place == abi::Place::variable) return ledger_->model.slot_values[static_cast<Word>(value.bits)];
    return Range::constant(value.bits, real);
}

Range& Path::offered(Word index) {
    const Frame& frame = ledger_->frame(at.frame);
    return ranges[frame.base + ledger_->model.story.actions[frame.action].scalars + index];
}

bool Path::is_summed(Word cell) const { return std::ranges::count(ledger_->plan.summed, cell) > 0; }

void Path::add_up() {
    Range sum = Range::of(0, 0);
    for (const Word cell : ledger_->plan.summed) sum = compute(ir::Opcode::add, false, sum, ranges[cell]);
    ranges[ledger_->sum_cell()] = sum;
}

void Path::write(const ir::Value& target, const Range& range) {
    const Word cell = cell_of(target);
    set(cell, range);
    if (is_summed(cell)) add_up();
}

Range Path::run(const ir::Instruction& one) {
    const bool from_real = one.real && one.opcode != ir::Opcode::to_float;
    const Range right = read(one.right, from_real), sum = ranges[ledger_->sum_cell()];
    Range result = compute(one.opcode, one.real, read(one.left, from_real), right);
    const Word target = cell_of(one.target), left = cell_of(one.left), other = cell_of(one.right);
    if (one.opcode == ir::Opcode::add && ledger_->plan.summed.size() == 2 && left != other && is_summed(left) &&
        is_summed(other))
        result = meet(result, sum);
    if (result.empty()) return result;
    write(one.target, result);
    if ((one.opcode == ir::Opcode::add || one.opcode == ir::Opcode::subtract) && target == left && is_summed(target))
        ranges[ledger_->sum_cell()] = compute(one.opcode, false, sum, right);
    return result;
}

// What the others take of the sum is not left for each one.
bool Path::keep_to_sum() {
    for (const Word cell : ledger_->plan.summed) {
        Range left = ranges[ledger_->sum_cell()];
        for (const Word other : ledger_->plan.summed) {
            if (other != cell) left = compute(ir::Opcode::subtract, false, left, ranges[other]);
        }
        ranges[cell] = meet(ranges[cell], left);
        if (ranges[cell].empty()) return false;
    }
    return true;
}

bool Path::assume(ir::Comparison comparison, const ir::Value& left, const ir::Value& right, bool real) {
    Range a = read(left, real), b = read(right, real);
    if (!narrow(comparison, a, b)) return false;
    set(cell_of(left), a);
    set(cell_of(right), b);
    return keep_to_sum();
}

// Only of variables: slots may have been used for something else since.
bool Path::assume(const Ranges& other) {
    for (Word cell = 0; cell <= ledger_->sum_cell(); ++cell) {
        if (ranges[cell] != other[cell]) ranges[cell] = meet(ranges[cell], other[cell]);
        if (ranges[cell].empty()) return false;
    }
    return true;
}

}  // namespace ssf::guide
