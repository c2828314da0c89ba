#pragma once

// One way through a story's logic, on ranges instead of values.

#include "compiler/tools/guide/ledger.h"

namespace ssf::guide {

class Path {
public:
    Path(Ledger& ledger, const Point& point, Ranges held) : at(point), ranges(std::move(held)), ledger_(&ledger) {}

    Point at;
    Ranges ranges;
    Word term = 0;
    int ways = 27;  // How many more times over it may be split before it is joined to others.
    int depth = 0;

    // A copy that hangs on that term.
    Path under(Word parent) const;

    Range read(const ir::Value& value, bool real) const;
    Range read(const abi::Operand& operand) const { return read(value_of(operand), operand.kind() == abi::Type::real); }
    void write(const ir::Value& target, const Range& range);
    void write(const abi::Operand& target, const Range& range) { write(value_of(target), range); }
    // Gives the instruction's result.
    Range run(const ir::Instruction& one);
    // Each keeps only the states in which that holds. False if there are none.
    bool assume(ir::Comparison comparison, const ir::Value& left, const ir::Value& right, bool real);
    bool assume(const Ranges& other);

    // For a cell that may not be followed.
    Range get(Word cell, const Range& otherwise) const { return cell != kNone ? ranges[cell] : otherwise; }
    void set(Word cell, const Range& range) {
        if (cell != kNone) ranges[cell] = range;
    }
    // Whether op::Offer has put an option of the choice at hand on offer.
    Range& offered(Word index);
    void add_up();

    static ir::Value value_of(const abi::Operand& operand) {
        return {operand.place(), operand.constant() ? operand.bits() : operand.low};
    }

private:
    Word cell_of(const ir::Value& value) const;
    bool is_summed(Word cell) const;
    bool keep_to_sum();

    Ledger* ledger_;
};

}  // namespace ssf::guide
