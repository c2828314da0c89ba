// What about each cell can change the way that the story goes: from branches and errors back to what feeds them.

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "compiler/tools/analyze/flow.h"
#include "runtime/value/unicode.h"

namespace ssf::analysis {
namespace {

using Span = NumbersApart::Span;

// An end that still moves after so many rounds is taken to move for ever.
constexpr int kRoundsToEndless = 16;
constexpr std::size_t kMostHints = 32;

Interest in_numbers(NumbersApart apart) {
    Interest interest;
    interest.matters = true;
    interest.number = std::move(apart);
    return interest;
}

Interest in_everything(const Interest& because = {}) {
    Interest interest = because;
    interest.matters = interest.whole = true;
    interest.number = interest.length = std::nullopt;
    return interest;
}

Span negated(Span span) {
    return {span.high == NumbersApart::kHighest ? NumbersApart::kLowest : -span.high,
            span.low == NumbersApart::kLowest ? NumbersApart::kHighest : -span.low};
}

Span sum_of_spans(Span a, Span b) {
    const auto end = [](std::int64_t x, std::int64_t y, std::int64_t endless) {
        return x == endless || y == endless || static_cast<double>(std::abs(x + y)) >= Values::kFar ? endless : x + y;
    };
    return {end(a.low, b.low, NumbersApart::kLowest), end(a.high, b.high, NumbersApart::kHighest)};
}

template <class Value>
void merge_sorted(std::vector<Value>& into, const std::vector<Value>& more, std::size_t most = SIZE_MAX) {
    for (const Value& one : more) {
        const auto place = std::ranges::lower_bound(into, one);
        if ((place == into.end() || *place != one) && into.size() < most) into.insert(place, one);
    }
}

class InterestFinder {
public:
    explicit InterestFinder(Flow& flow) : flow_(flow) {}

    void find() {
        std::vector<Step*> steps;
        each_step(flow_, [&](Step& step) {
            if (step.rule == Step::Rule::none) return;
            seed(step);
            if (step.target != kNone) steps.push_back(&step);
        });
        std::ranges::reverse(steps);
        for (grew_ = true; std::exchange(grew_, false); ++round_) {
            for (Step* step : steps) {
                if (flow_.cells[step->target].interest.matters) pass_back(*step);
            }
            // The next visit adds one.
            for (const CellId visits : flow_.counts) {
                const Interest& interest = flow_.cells[visits].interest;
                if (interest.matters) want(visits, moved(interest, {-1, -1}, false));
            }
        }
    }

private:
    const Values& values(CellId cell) const { return flow_.cells[cell].values; }

    void widen(std::optional<NumbersApart>& apart, const std::optional<NumbersApart>& more) const {
        if (!more) return;
        const NumbersApart before = apart ? *apart : apart.emplace();
        apart->add(*more);
        if (round_ < kRoundsToEndless || before.spans.empty() || before.spans == apart->spans) return;
        const Span hull{apart->spans.front().low, apart->spans.back().high};
        apart->add(Span{hull.low < before.spans.front().low ? NumbersApart::kLowest : hull.low,
                        hull.high > before.spans.back().high ? NumbersApart::kHighest : hull.high});
    }

    void want(CellId cell, const Interest& more) {
        if (flow_.cells[cell].home == Cell::Home::constant) return;
        Interest& interest = flow_.cells[cell].interest;
        const Interest before = interest;
        interest.matters = true;
        interest.whole = interest.whole || more.whole;
        widen(interest.number, more.number);
        widen(interest.length, more.length);
        merge_sorted(interest.words, more.words);
        merge_sorted(interest.lower_words, more.lower_words);
        merge_sorted(interest.hints, more.hints, kMostHints);
        grew_ = grew_ || interest != before;
    }

    void want_left(Step& step, const Interest& interest) {
        step.heeds_left = true;
        want(step.left, interest);
    }

    void want_right(Step& step, const Interest& interest) {
        if (step.right == kNone) return;
        step.heeds_right = true;
        want(step.right, interest);
    }

    void want_both(Step& step, const Interest& interest) {
        want_left(step, interest);
        want_right(step, interest);
    }

    Interest in_comparing_with(CellId other, bool real) const {
        const Span span = values(other).span();
        Interest interest = real ? in_everything() : in_numbers({{span}, 1});
        if (span.low == span.high) interest.hints = {span.low};
        return interest;
    }

    Interest in_equality_with(CellId other) const {
        Interest interest;
        interest.whole = values(other).any_string;
        std::set<std::string> words;
        for (const std::string& word : values(other).strings) words.insert(to_nfc(word));
        interest.words.assign(words.begin(), words.end());
        return interest;
    }

    void seed(Step& step) {
        if (step.can_overflow) want_both(step, in_everything());
        switch (step.rule) {
            case Step::Rule::compare:
            case Step::Rule::draw:
                want_left(step, in_comparing_with(step.right, step.real));
                want_right(step, in_comparing_with(step.left, step.real));
                return;
            case Step::Rule::equate:
                want_left(step, in_equality_with(step.right));
                return want_right(step, in_equality_with(step.left));
            case Step::Rule::inspect:
                return want_left(step, in_everything());
            case Step::Rule::parse:
                return want_left(step, in_numbers({}));
            case Step::Rule::divide:
            case Step::Rule::remainder:
                // Even one that is never 0, since a value that does not matter is left as 0.
                return want_right(step, step.real ? in_everything() : in_numbers({{{0, 0}}, 1}));
            case Step::Rule::none:
            case Step::Rule::copy:
            case Step::Rule::add:
            case Step::Rule::subtract:
            case Step::Rule::multiply:
            case Step::Rule::convert:
            case Step::Rule::join:
            case Step::Rule::lower:
            case Step::Rule::length:
            case Step::Rule::gather:
            case Step::Rule::saturate:
            case Step::Rule::input:
                return;
        }
    }

    // The interest in x, given that in x - by; or, if `flipped`, that in by - x.
    static Interest moved(const Interest& result, Span by, bool flipped) {
        Interest interest = result;
        if (by.low == by.high) {
            for (std::int64_t& hint : interest.hints) hint = (flipped ? -hint : hint) + by.low;
        }
        if (result.whole || !result.number) return interest;
        interest.number = {{}, result.number->modulus};
        for (const Span span : result.number->spans)
            interest.number->add(sum_of_spans(flipped ? negated(span) : span, by));
        return interest;
    }

    void pass_back_sum(Step& step, const Interest& result) {
        if (step.real) return want_both(step, in_everything(result));
        const bool adds = step.rule == Step::Rule::add;
        // A side with no values is in an action that nothing calls, and must not make every number matter.
        const auto span_of = [&](CellId cell) { return values(cell).has_numbers() ? values(cell).span() : Span{0, 0}; };
        const Span left = span_of(step.left), right = span_of(step.right);
        want_left(step, moved(result, adds ? negated(right) : right, false));
        want_right(step, moved(result, adds ? negated(left) : left, !adds));
    }

    // Every value of a product's source matters, but those that give a hinted result are the ones to try.
    void pass_back_product(Step& step, const Interest& result) {
        const auto undone = [&](CellId other) {
            Interest interest = in_everything(result);
            const Span by = values(other).span();
            if (step.real || by.low != by.high || by.low == 0) return interest;
            for (std::int64_t& hint : interest.hints) {
                const bool fits = std::abs(static_cast<double>(hint) * static_cast<double>(by.low)) < Values::kFar;
                hint = step.rule == Step::Rule::multiply ? hint / by.low : fits ? hint * by.low : hint;
            }
            return interest;
        };
        want_left(step, undone(step.right));
        want_right(step, step.rule == Step::Rule::multiply ? undone(step.left) : in_everything(result));
    }

    void pass_back(Step& step) {
        const Interest result = flow_.cells[step.target].interest;
        Interest source;
        source.hints = result.hints;
        switch (step.rule) {
            case Step::Rule::input:
                return;
            case Step::Rule::copy:
                return want_left(step, result);
            case Step::Rule::add:
            case Step::Rule::subtract:
                return pass_back_sum(step, result);
            case Step::Rule::multiply:
            case Step::Rule::divide:
                return pass_back_product(step, result);
            case Step::Rule::gather:
                return want_left(step, in_everything(source));
            case Step::Rule::saturate:
                return want_left(step, in_numbers({{{0, values(step.right).span().high}}, 1}));
            case Step::Rule::lower:
                source = result;
                merge_sorted(source.lower_words, std::exchange(source.words, {}));
                return want_left(step, source);
            case Step::Rule::length:
            case Step::Rule::parse:
                (step.rule == Step::Rule::length ? source.length : source.number) =
                    result.whole ? NumbersApart::all() : result.number.value_or(NumbersApart{});
                return want_left(step, source);
            case Step::Rule::remainder:
                if (const Span by = values(step.right).span(); !step.real && by.low == by.high && by.low != 0) {
                    // A remainder takes the sign of what is divided.
                    source.number = {{{0, 0}}, std::abs(by.low)};
                    return want_left(step, source);
                }
                [[fallthrough]];
            case Step::Rule::none:
            case Step::Rule::convert:
            case Step::Rule::draw:
            case Step::Rule::join:
            case Step::Rule::compare:
            case Step::Rule::equate:
            case Step::Rule::inspect:
                return want_both(step, in_everything(result));
        }
    }

    Flow& flow_;
    int round_ = 0;
    bool grew_ = false;
};

}  // namespace

void find_interests(Flow& flow) { InterestFinder(flow).find(); }

}  // namespace ssf::analysis
