#pragma once

// A set of numbers that holds at least all that some slot can: bounds, and for whole numbers a common remainder.

#include <cstdint>
#include <limits>

#include "compiler/ir/ir.h"

namespace ssf::guide {

struct Range {
    static constexpr double kEndless = std::numeric_limits<double>::infinity();

    double low = kEndless, high = -kEndless;
    std::int32_t step = 1, rest = 0;  // Each is `rest` more than a multiple of `step`.
    bool whole = true;

    static Range of(double low, double high, bool whole = true);
    static Range any(bool whole = true) { return of(-kEndless, kEndless, whole); }
    static Range constant(std::int64_t bits, bool real);

    bool empty() const { return low > high; }
    bool single() const { return low == high; }
    bool bounded() const { return low > -kEndless && high < kEndless; }
    bool operator==(const Range&) const = default;
};

Range join(const Range& a, const Range& b);
Range meet(const Range& a, const Range& b);
bool holds(const Range& range, double number);

// Of the cases that do not fail.
Range compute(ir::Opcode opcode, bool real, const Range& left, const Range& right);

ir::Comparison opposite(ir::Comparison comparison);
// Leaves only the values for which it can hold. False if there are none.
bool narrow(ir::Comparison comparison, Range& left, Range& right);

}  // namespace ssf::guide
