// What each cell can hold, anywhere in the story.

#include <algorithm>
#include <cmath>
#include <utility>

#include "compiler/tools/analyze/flow.h"
#include "runtime/value/limits.h"
#include "runtime/value/unicode.h"

namespace ssf::analysis {
namespace {

// A bound that still moves after so many rounds is taken to be far; after more, to be anything.
constexpr int kRoundsToFar = 8, kRoundsToAny = 32;
constexpr std::size_t kMostStrings = 256;

Values numbers(double low, double high) {
    return {std::clamp(low, -Values::kAny, Values::kAny), std::clamp(high, -Values::kAny, Values::kAny), {}, false};
}

// A small step leaves a far bound where it is.
double sum_of_bounds(double a, double b) {
    constexpr double kSmall = 0x1p32;
    if (std::abs(a) < std::abs(b)) std::swap(a, b);
    if (std::abs(a) < Values::kFar) return a + b;
    return std::abs(b) < kSmall ? a : a + b;
}

double magnitude(const Values& values) { return std::max(-values.low, values.high); }

Values arithmetic(const Step& step, const Values& a, const Values& b) {
    const auto corners = [](std::initializer_list<double> all) { return numbers(std::min(all), std::max(all)); };
    const bool signs_are_plus = a.low >= 0 && b.low >= 0;
    switch (step.rule) {
        case Step::Rule::add:
            return numbers(sum_of_bounds(a.low, b.low), sum_of_bounds(a.high, b.high));
        case Step::Rule::subtract:
            return numbers(sum_of_bounds(a.low, -b.high), sum_of_bounds(a.high, -b.low));
        case Step::Rule::multiply:
            return corners({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        case Step::Rule::divide:
            if (!step.real) return numbers(signs_are_plus ? 0 : -magnitude(a), magnitude(a));
            if (b.low <= 0 && b.high >= 0) return numbers(-Values::kAny, Values::kAny);
            return corners({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
        case Step::Rule::remainder:
            return numbers(a.low < 0 ? -magnitude(b) : 0, a.high > 0 ? magnitude(b) : 0);
        default:
            return numbers(a.low, b.high);
    }
}

Values result_of(const Step& step, const std::vector<Cell>& cells) {
    const Values& left = cells[step.left].values;
    Values result;
    switch (step.rule) {
        case Step::Rule::copy:
        case Step::Rule::input:
            return left;
        case Step::Rule::convert:
            return left.has_numbers() ? numbers(std::floor(left.low), std::ceil(left.high)) : result;
        case Step::Rule::join:
            result.any_string = true;
            return result;
        case Step::Rule::lower:
            for (const std::string& one : left.strings) result.strings.insert(to_lower(one));
            result.any_string = left.any_string;
            return result;
        case Step::Rule::length:
            return numbers(0, kLongestString);
        case Step::Rule::parse:
            return numbers(-Values::kFar, Values::kFar);
        default:
            const Values& right = cells[step.right].values;
            return left.has_numbers() && right.has_numbers() ? arithmetic(step, left, right) : result;
    }
}

double raised(double bound, double wanted, int round) {
    if (wanted <= bound) return bound;
    if (round < kRoundsToFar || bound == -Values::kAny) return wanted;
    return round < kRoundsToAny || wanted <= Values::kFar ? std::max(wanted, Values::kFar) : Values::kAny;
}

// Returns whether `values` grew.
bool take_in(Values& values, const Values& more, int round) {
    const auto size = [&] { return std::tuple(values.low, values.high, values.strings.size(), values.any_string); };
    const auto before = size();
    values.low = -raised(-values.low, -more.low, round);
    values.high = raised(values.high, more.high, round);
    values.any_string = values.any_string || more.any_string;
    for (const std::string& one : more.strings) {
        if (values.strings.size() < kMostStrings) {
            values.strings.insert(one);
        } else if (!values.strings.contains(one)) {
            values.any_string = true;
        }
    }
    return size() != before;
}

}  // namespace

NumbersApart::Span Values::span() const {
    return {std::abs(low) < kFar ? static_cast<std::int64_t>(low) : NumbersApart::kLowest,
            std::abs(high) < kFar ? static_cast<std::int64_t>(high) : NumbersApart::kHighest};
}

void find_values(Flow& flow) {
    std::vector<Step*> steps;
    each_step(flow, [&](Step& step) {
        if (step.target != kNone && step.rule != Step::Rule::none) steps.push_back(&step);
    });
    bool grew = true;
    for (int round = 0; std::exchange(grew, false); ++round) {
        for (Step* step : steps) {
            const Values result = result_of(*step, flow.cells);
            const bool computes = step->rule >= Step::Rule::add && step->rule <= Step::Rule::convert;
            const bool shrinks =
                step->rule == Step::Rule::remainder || (step->rule == Step::Rule::convert && step->real);
            constexpr double kNearOverflow = 0x1p62;
            step->can_overflow = computes && !shrinks && magnitude(result) >= kNearOverflow;
            grew = take_in(flow.cells[step->target].values, result, round) || grew;
        }
    }
}

}  // namespace ssf::analysis
