#include "compiler/tools/guide/range.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace ssf::guide {
namespace {

constexpr double kEndless = Range::kEndless;
constexpr double kExact = 0x1p52;  // Below this, a double holds an int, and the sum of two.
constexpr double kSmall = 0x1p30;  // Remainders are kept only of such steps.

std::int64_t modulo(std::int64_t number, std::int64_t step) { return (number % step + step) % step; }

// A single number has no step at all, which is what lets two of them have one in common.
struct Stride {
    std::int64_t step = 1, base = 0;

    explicit Stride(const Range& range) {
        if (range.whole && range.single() && std::abs(range.low) < kSmall) {
            step = 0;
            base = static_cast<std::int64_t>(range.low);
        } else if (range.whole) {
            step = range.step;
            base = range.rest;
        }
    }
};

Range stepped(Range range, std::int64_t step, std::int64_t base) {
    if (step <= 1 || static_cast<double>(step) > kSmall || !range.whole || range.empty()) return range;
    const std::int64_t rest = modulo(base, step);
    if (std::abs(range.low) < kExact) range.low += static_cast<double>(modulo(rest - std::llround(range.low), step));
    if (std::abs(range.high) < kExact) range.high -= static_cast<double>(modulo(std::llround(range.high) - rest, step));
    if (range.empty()) return {};
    if (range.single()) return Range::of(range.low, range.high);
    range.step = static_cast<std::int32_t>(step);
    range.rest = static_cast<std::int32_t>(rest);
    return range;
}

double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

Range spanning(std::initializer_list<double> all, bool whole) { return Range::of(std::min(all), std::max(all), whole); }

Range quotient(bool real, const Range& a, Range b) {
    if (real && (!b.bounded() || (b.low <= 0 && b.high >= 0))) return Range::any(false);
    if (!real && b.low < 1) {
        const double most = std::max(-a.low, a.high);
        return Range::of(a.low >= 0 && b.low >= 0 ? 0 : -most, most);
    }
    if (!real) b.high = std::min(b.high, 0x1p63);
    const auto over = [&](double top, double bottom) { return real ? top / bottom : std::trunc(top / bottom); };
    return spanning({over(a.low, b.low), over(a.low, b.high), over(a.high, b.low), over(a.high, b.high)}, !real);
}

Range remainder(const Range& a, const Range& b) {
    const double most = std::max(-b.low, b.high) - 1;
    const Range all = Range::of(a.low < 0 ? std::max(a.low, -most) : 0, a.high > 0 ? std::min(a.high, most) : 0);
    const Stride top(a), bottom(b);
    if (bottom.step != 0 || bottom.base == 0) return all;
    if (top.step == 0) return Range::constant(top.base % bottom.base, false);
    return stepped(all, std::gcd(top.step, bottom.base), top.base);
}

Range without(const Range& range, const Range& other) {
    if (!other.single()) return range;
    if (range.single()) return range.low == other.low ? Range{} : range;
    if (!range.whole) return range;
    return meet(
        range, Range::of(range.low + (range.low == other.low ? 1 : 0), range.high - (range.high == other.low ? 1 : 0)));
}

bool narrow_to_less(Range& left, Range& right, bool strictly) {
    const double below = strictly ? std::nextafter(right.high, -kEndless) : right.high;
    const double above = strictly ? std::nextafter(left.low, kEndless) : left.low;
    left = meet(left, Range::of(-kEndless, below, false));
    right = meet(right, Range::of(above, kEndless, false));
    return !left.empty() && !right.empty();
}

}  // namespace

Range Range::of(double low, double high, bool whole) {
    if (whole) {
        low = std::ceil(low);
        high = std::floor(high);
    }
    if (low > high) return {};
    const double limit = whole ? kExact : std::numeric_limits<double>::max();
    // Adding zero takes the sign off a zero.
    return {low <= -limit ? -kEndless : std::min(low, limit) + 0.0,
            high >= limit ? kEndless : std::max(high, -limit) + 0.0, 1, 0, whole};
}

Range Range::constant(std::int64_t bits, bool real) {
    const double number = real ? std::bit_cast<double>(bits) : static_cast<double>(bits);
    return of(number, number, !real);
}

Range join(const Range& a, const Range& b) {
    if (a == b || b.empty()) return a;
    if (a.empty()) return b;
    const Stride one(a), other(b);
    return stepped(Range::of(std::min(a.low, b.low), std::max(a.high, b.high), a.whole && b.whole),
                   std::gcd(std::gcd(one.step, other.step), one.base - other.base), one.base);
}

Range meet(const Range& a, const Range& b) {
    const Range both = Range::of(std::max(a.low, b.low), std::min(a.high, b.high), a.whole || b.whole);
    return stepped(stepped(both, b.step, b.rest), a.step, a.rest);
}

bool holds(const Range& range, double number) { return !meet(range, Range::of(number, number, false)).empty(); }

Range compute(ir::Opcode opcode, bool real, const Range& left, const Range& right) {
    const Stride a(left), b(right);
    switch (opcode) {
        case ir::Opcode::copy:
            break;
        case ir::Opcode::to_float:
            return Range::of(left.low, left.high, false);
        case ir::Opcode::add:
            return stepped(Range::of(left.low + right.low, left.high + right.high, !real), std::gcd(a.step, b.step),
                           a.base + b.base);
        case ir::Opcode::subtract:
            return stepped(Range::of(left.low - right.high, left.high - right.low, !real), std::gcd(a.step, b.step),
                           a.base - b.base);
        case ir::Opcode::multiply:
            return stepped(spanning({times(left.low, right.low), times(left.low, right.high),
                                     times(left.high, right.low), times(left.high, right.high)},
                                    !real),
                           std::gcd(a.step * b.step, std::gcd(a.step * b.base, b.step * a.base)), a.base * b.base);
        case ir::Opcode::divide:
            return quotient(real, left, right);
        case ir::Opcode::remainder:
            return remainder(left, right);
    }
    return left;
}

ir::Comparison opposite(ir::Comparison comparison) {
    using enum ir::Comparison;
    constexpr ir::Comparison kOpposites[] = {not_equal, equal, greater_equal, greater, less_equal, less};
    return kOpposites[static_cast<std::size_t>(comparison)];
}

bool narrow(ir::Comparison comparison, Range& left, Range& right) {
    switch (comparison) {
        case ir::Comparison::equal:
            left = right = meet(left, right);
            return !left.empty();
        case ir::Comparison::not_equal:
            left = without(left, right);
            right = without(right, left);
            return !left.empty() && !right.empty();
        case ir::Comparison::less:
        case ir::Comparison::less_equal:
            return narrow_to_less(left, right, comparison == ir::Comparison::less);
        case ir::Comparison::greater:
        case ir::Comparison::greater_equal:
            break;
    }
    return narrow_to_less(right, left, comparison == ir::Comparison::greater);
}

}  // namespace ssf::guide
