#include "runtime/explore/moves.h"

#include <algorithm>
#include <set>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/data.h"
#include "runtime/explore/string_sorts.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostGuesses = 200;

}  // namespace

const Moves& MoveLister::at(const core::State& state) {
    if (state.pause == Pause::Kind::ask || state.pause == Pause::Kind::prompt) return typist_.lines_at(state);
    moves_.all.clear();
    moves_.complete = true;
    if (state.pause == Pause::Kind::choice) list_options(state);
    if (state.pause == Pause::Kind::external) list_results(state.op);
    const auto any = [](std::uint64_t bits) { return bits != 0; };
    if (state.pause == Pause::Kind::end && std::ranges::any_of(facts_.persistent.words, any)) {
        moves_.all.push_back({Move::Kind::restart, {}, ":restart", state.op});
    }
    return moves_;
}

void MoveLister::list_options(const core::State& state) {
    const Word first = program_.choice_at(state.op).first_option;
    for (const Word index : core::offered_options(program_, state)) {
        const std::string number = std::to_string(moves_.all.size() + 1);
        moves_.all.push_back(
            {Move::Kind::answer, {core::Answer::Kind::option, index}, number, state.op, first + index});
    }
    if (core::operands_at_pause(program_, state).given(core::Program::kTimeout)) {
        moves_.all.push_back({Move::Kind::answer, {core::Answer::Kind::timeout}, ":timeout", state.op});
    }
}

// Returns whether the results are of every sort.
bool MoveLister::guess_results(abi::TypeId type, const Interest& interest, std::vector<std::string>& results) const {
    const abi::Type kind = abi::kind_of(type);
    if (!abi::is_scalar(kind)) return strings_for(interest, {}, results);
    std::vector<std::int64_t> numbers;
    bool all = true;
    if (kind == abi::Type::boolean || kind == abi::Type::enumeration) {
        const Word count = kind == abi::Type::boolean ? 2 : program_.story.parts_of(type).count;
        NumbersApart::all().each_sort({0, count - 1}, count, numbers);
    } else if (!interest.matters) {
        numbers = {1};
    } else {
        const NumbersApart::Span any{NumbersApart::kLowest, NumbersApart::kHighest};
        all = kind == abi::Type::integer && interest.number->each_sort(any, kMostGuesses, numbers);
        if (!all) numbers = sample_numbers(interest, any.low, any.high);
        // A walkthrough takes the first that works, and a result below zero is the least likely.
        std::stable_partition(numbers.begin(), numbers.end(), [](std::int64_t number) { return number >= 0; });
    }
    const abi::TypeId printed_as = kind == abi::Type::real ? abi::type_id(abi::Type::integer) : type;
    for (const std::int64_t number : numbers) results.push_back(core::print(program_, printed_as, {{.i = number}}));
    if (kind == abi::Type::real) results.emplace_back("0.5");
    return all;
}

void MoveLister::list_results(Word op) {
    const Word command = program_.row(op, 1);
    const abi::TypeId type = program_.story.commands[command].result;
    const Interest& interest = facts_.interests[facts_.interest_of_op[op]];
    const auto sort = [&](const std::string& result) {
        if (!interest.matters) return std::string();
        if (!abi::is_scalar(abi::kind_of(type))) return sort_of(interest, result);
        return std::to_string(
            interest.number->canonical(core::parse(program_, type, result).value_or(core::Datum{}).scalar.i));
    };
    std::vector<std::string> guesses, samples;
    const bool every_sort = guess_results(type, interest, guesses);
    for (const Facts::Sample& sample : facts_.samples) {
        if (sample.command != command) continue;
        samples.push_back(abi::kind_of(type) == abi::Type::text
                              ? guesses[0]
                              : core::print(program_, type, {{.i = sample.bits}, core::Box(sample.chars)}));
    }
    std::set<std::string> sorts;
    for (const std::string& result : samples.empty() ? guesses : samples) {
        if (result.find_first_of("\r\n") != std::string::npos || !sorts.insert(sort(result)).second) continue;
        const std::string input = result.starts_with(':') ? ':' + result : result;
        moves_.all.push_back({Move::Kind::answer, {core::Answer::Kind::result, kNone, result}, input, op});
    }
    moves_.complete =
        every_sort && std::ranges::all_of(guesses, [&](const auto& one) { return sorts.contains(sort(one)); });
    if (moves_.complete) return;
    const std::string name = '`' + std::string(program_.str(program_.story.commands[command].name)) + '`';
    samplings_.try_emplace(
        op, samples.empty() ? "the results of " + name + " were guessed; list samples after its type, as in `= 1, 6`"
                            : "only the sample results of " + name + " were tried");
}

}  // namespace ssf::explore
