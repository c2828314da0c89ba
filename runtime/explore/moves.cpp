#include "runtime/explore/moves.h"

#include <algorithm>
#include <set>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/offers.h"
#include "runtime/explore/string_sorts.h"

namespace ssf::explore {
namespace {

constexpr std::size_t kMostGuesses = 200;

// Guesses whole numbers. Returns whether they are of every sort, as they can be only for an int.
bool guess_numbers(const Interest& interest, bool is_int, std::vector<std::string>& results) {
    if (!interest.matters) {
        results.emplace_back("1");
        return true;
    }
    const NumbersApart::Span any{NumbersApart::kLowest, NumbersApart::kHighest};
    std::vector<std::int64_t> numbers;
    const bool all = is_int && interest.number->each_sort(any, kMostGuesses, numbers);
    if (!all) numbers = sample_numbers(interest, any.low, any.high);
    // A walkthrough takes the first that works, and a result below zero is the least likely.
    std::stable_partition(numbers.begin(), numbers.end(), [](std::int64_t number) { return number >= 0; });
    for (const std::int64_t number : numbers) results.push_back(std::to_string(number));
    return all;
}

}  // namespace

const Moves& MoveLister::at(const core::State& state) {
    moves_.all.clear();
    moves_.complete = true;
    switch (state.pause) {
        case Pause::Kind::ask:
        case Pause::Kind::prompt:
            return typist_.lines_at(state);
        case Pause::Kind::choice:
            list_options(state);
            break;
        case Pause::Kind::external:
            list_results(state.op);
            break;
        case Pause::Kind::end:
            if (std::ranges::any_of(facts_.persistent.words, [](std::uint64_t bits) { return bits != 0; })) {
                moves_.all.push_back({Move::Kind::restart, {}, ":restart", state.op});
            }
            break;
        case Pause::Kind::line:
        case Pause::Kind::blank:
        case Pause::Kind::popup:
        case Pause::Kind::error:
            break;
    }
    return moves_;
}

void MoveLister::list_options(const core::State& state) {
    const Word first = program_.choice_at(state.op).first_option;
    for (core::Answer& answer : core::answers_for(program_, state, core::enabled_offers(program_, state))) {
        const Word option = first + answer.index;
        const std::string number = std::to_string(moves_.all.size() + 1);
        moves_.all.push_back({Move::Kind::answer, std::move(answer), number, state.op, option});
    }
    if (program_.read<op::Choice>(state.op).timeout.given()) {
        moves_.all.push_back({Move::Kind::answer, {core::Answer::Kind::timeout}, ":timeout", state.op});
    }
}

// Returns whether the results are of every sort.
bool MoveLister::guess_results(abi::TypeId type, const Interest& interest, std::vector<std::string>& results) const {
    const auto each_of = [&](Word count) {
        for (Word at = 0; at < count; ++at) results.push_back(core::print(program_, type, {{.i = at}}));
        return true;
    };
    switch (abi::kind_of(type)) {
        case abi::Type::boolean:
            return each_of(2);
        case abi::Type::enumeration:
            return each_of(program_.story.parts_of(type).count);
        case abi::Type::integer:
            return guess_numbers(interest, true, results);
        case abi::Type::real: {
            const bool all = guess_numbers(interest, false, results);
            results.emplace_back("0.5");
            return all;
        }
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
            return strings_for(interest, {}, results);
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            results.push_back(core::literal(
                program_, type,
                {{},
                 abi::kind_of(type) == abi::Type::record ? core::items::of(core::default_fields(program_, type))
                                                         : core::Box()}));
            return !interest.matters;
        case abi::Type::none:
            break;
    }
    return false;
}

void MoveLister::list_results(Word op) {
    const Word command = program_.read<op::External>(op).func.row();
    const abi::TypeId type = program_.story.commands[command].result;
    const Interest& interest = facts_.interests[facts_.interest_of_op[op]];
    const auto sort = [&](const std::string& result) {
        if (!interest.matters) return std::string();
        if (abi::is_composite(abi::kind_of(type))) return result;
        if (!abi::is_scalar(abi::kind_of(type))) return sort_of(interest, result);
        return std::to_string(
            interest.number->canonical(core::parse(program_, type, result).value_or(core::Datum{}).scalar.i));
    };
    std::vector<std::string> guesses, samples;
    const bool every_sort = guess_results(type, interest, guesses);
    for (const Facts::Sample& sample : facts_.samples) {
        if (sample.command != command) continue;
        samples.push_back(
            abi::kind_of(type) == abi::Type::text
                ? guesses[0]
                : core::literal(program_, type,
                                {{.i = sample.bits},
                                 abi::is_composite(abi::kind_of(type)) ? core::constant_items(sample.chars)
                                                                       : core::Box(sample.chars)}));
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
