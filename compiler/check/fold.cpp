#include "compiler/check/fold.h"

#include <bit>
#include <cmath>

#include "runtime/value/numbers.h"

namespace ssf::checking {
namespace {

std::optional<std::int64_t> fold_ints(ir::Opcode opcode, std::int64_t a, std::int64_t b) {
    if (ir::divides(opcode) && b == 0) return {};
    switch (opcode) {
        case ir::Opcode::add:
            return checked_add(a, b);
        case ir::Opcode::subtract:
            return checked_subtract(a, b);
        case ir::Opcode::multiply:
            return checked_multiply(a, b);
        case ir::Opcode::divide:
            return b == -1 ? checked_subtract(0, a) : a / b;
        case ir::Opcode::remainder:
            return abi::checked::remainder(a, b);
        case ir::Opcode::copy:
        case ir::Opcode::to_float:
            break;
    }
    return a;
}

double fold_floats(ir::Opcode opcode, double a, double b) {
    switch (opcode) {
        case ir::Opcode::add:
            return a + b;
        case ir::Opcode::subtract:
            return a - b;
        case ir::Opcode::multiply:
            return a * b;
        case ir::Opcode::divide:
            return b != 0 ? a / b : HUGE_VAL;
        case ir::Opcode::remainder:
            return std::fmod(a, b);
        case ir::Opcode::copy:
        case ir::Opcode::to_float:
            break;
    }
    return a;
}

template <class Value>
bool holds(ir::Comparison comparison, const Value& a, const Value& b) {
    switch (comparison) {
        case ir::Comparison::equal:
            return a == b;
        case ir::Comparison::not_equal:
            return a != b;
        case ir::Comparison::less:
            return a < b;
        case ir::Comparison::less_equal:
            return a <= b;
        case ir::Comparison::greater:
            return a > b;
        case ir::Comparison::greater_equal:
            return a >= b;
    }
    return false;
}

}  // namespace

std::optional<std::int64_t> fold(ir::Opcode opcode, bool real, std::int64_t left, std::int64_t right) {
    if (!real) return fold_ints(opcode, left, right);
    const double a = opcode == ir::Opcode::to_float ? static_cast<double>(left) : std::bit_cast<double>(left);
    const double result = fold_floats(opcode, a, std::bit_cast<double>(right));
    return std::isfinite(result) ? std::optional(std::bit_cast<std::int64_t>(result)) : std::nullopt;
}

bool fold(ir::Comparison comparison, bool real, std::int64_t left, std::int64_t right) {
    if (!real) return holds(comparison, left, right);
    return holds(comparison, std::bit_cast<double>(left), std::bit_cast<double>(right));
}

}  // namespace ssf::checking
