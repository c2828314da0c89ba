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

Values spanning(std::initializer_list<double> all) { return numbers(std::min(all), std::max(all)); }

Values quotient(bool real, const Values& a, const Values& b) {
    if (!real) return numbers(a.low >= 0 && b.low >= 0 ? 0 : -magnitude(a), magnitude(a));
    if (b.low <= 0 && b.high >= 0) return numbers(-Values::kAny, Values::kAny);
    return spanning({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
}

Values lower_case(const Values& source) {
    Values result;
    for (const std::string& one : source.strings) result.strings.insert(to_lower(one));
    result.any_string = source.any_string;
    return result;
}

Values result_of(const Step& step, const std::vector<Cell>& cells) {
    const Values& a = cells[step.left].values;
    const Values& b = step.right != kNone ? cells[step.right].values : a;
    if (step.rule == Step::Rule::gather) return {b.low, b.high, {}, true};
    if (step.right != kNone && (!a.has_numbers() || !b.has_numbers())) return {};
    switch (step.rule) {
        case Step::Rule::copy:
        case Step::Rule::input:
            return a;
        case Step::Rule::add:
            return numbers(sum_of_bounds(a.low, b.low), sum_of_bounds(a.high, b.high));
        case Step::Rule::subtract:
            return numbers(sum_of_bounds(a.low, -b.high), sum_of_bounds(a.high, -b.low));
        case Step::Rule::multiply:
            return spanning({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        case Step::Rule::divide:
            return quotient(step.real, a, b);
        case Step::Rule::remainder:
            return numbers(a.low < 0 ? -magnitude(b) : 0, a.high > 0 ? magnitude(b) : 0);
        case Step::Rule::draw:
        case Step::Rule::saturate:
            return numbers(a.low, b.high);
        case Step::Rule::convert:
            return a.has_numbers() ? numbers(std::floor(a.low), std::ceil(a.high)) : Values();
        case Step::Rule::join:
            return {.any_string = true};
        case Step::Rule::lower:
            return lower_case(a);
        case Step::Rule::length:
            return numbers(0, kLongestString);
        case Step::Rule::parse:
            return numbers(-Values::kFar, Values::kFar);
        case Step::Rule::none:
        case Step::Rule::gather:
        case Step::Rule::compare:
        case Step::Rule::equate:
        case Step::Rule::inspect:
            break;
    }
    return {};
}

// Whether it fails if its result is too large.
bool checks_result(const Step& step) {
    switch (step.rule) {
        case Step::Rule::add:
        case Step::Rule::subtract:
        case Step::Rule::multiply:
        case Step::Rule::divide:
            return true;
        case Step::Rule::convert:
            return !step.real;
        case Step::Rule::none:
        case Step::Rule::copy:
        case Step::Rule::remainder:
        case Step::Rule::draw:
        case Step::Rule::join:
        case Step::Rule::lower:
        case Step::Rule::length:
        case Step::Rule::parse:
        case Step::Rule::gather:
        case Step::Rule::saturate:
        case Step::Rule::input:
        case Step::Rule::compare:
        case Step::Rule::equate:
        case Step::Rule::inspect:
            break;
    }
    return false;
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
            constexpr double kNearOverflow = 0x1p62;
            step->can_overflow = checks_result(*step) && magnitude(result) >= kNearOverflow;
            grew = take_in(flow.cells[step->target].values, result, round) || grew;
        }
    }
}

}  // namespace ssf::analysis
