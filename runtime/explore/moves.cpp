#include "runtime/explore/moves.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/core/host/view.h"
#include "runtime/core/machine/collections.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/offers.h"
#include "runtime/core/maps/walking.h"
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

// Returns whether they are of every sort.
bool slider_values(const Element& slider, const Interest& interest, std::vector<std::string>& values) {
    const double steps = interest.matters && slider.step > 0 ? std::ceil((slider.max - slider.min) / slider.step) : 0;
    const double tried = std::min(steps, static_cast<double>(kMostGuesses));
    for (int at = 0; at <= static_cast<int>(tried); ++at)
        values.push_back(
            ssf::to_string(slider.snapped(slider.min + (at > 0 ? slider.step * std::round(steps * at / tried) : 0))));
    return tried == steps;
}

}  // namespace

const Moves& MoveLister::at(const core::State& state) {
    const Moves& answers = answers_at(state);
    if (program_.story.screens.count == 0 || !core::offers_presses(state.pause)) return answers;
    if (&answers != &moves_) moves_ = answers;
    list_presses(state);
    return moves_;
}

void MoveLister::list_presses(core::State state) {
    core::NothingOutside outside;
    for (const core::Pressable& one : core::pressables({program_, state, outside}).all) {
        const Word op = program_.story.actions[one.answer.press->presses].first_op;
        if (one.element.decides && !state.drawn.empty()) {
            moves_.complete = false;
            samplings_.try_emplace(state.op, "this choice draws or varies its words, so presses were not tried at it");
            continue;
        }
        for (const std::string& value : values_for(one, op)) {
            auto [answer, input] = one.with(value);
            const Word option = program_.choice_at(op).first_option + answer.index;
            moves_.all.push_back({one.element.decides ? Move::Kind::answer : Move::Kind::look, std::move(answer),
                                  std::move(input), op, option, state.can_advance()});
        }
    }
}

std::vector<std::string> MoveLister::values_for(const core::Pressable& control, Word op) {
    const Element& element = control.element;
    if (element.kind != ElementKind::slider && element.kind != ElementKind::field) return {""};
    const bool is_whole = std::holds_alternative<std::int64_t>(element.value);
    const Word given = element.kind == ElementKind::field ? op::Control::typed
                       : is_whole                         ? op::Control::whole
                                                          : op::Control::real;
    const Interest& interest =
        facts_.interests[facts_.interest_of_parameter
                             [program_.story.actions[control.answer.press->presses].first_parameter + given]];
    std::vector<std::string> values;
    const bool all = element.kind == ElementKind::field ? strings_for(interest, {}, values)
                                                        : slider_values(element, interest, values);
    std::erase_if(values, [](const std::string& one) { return one.find_first_of("\r\n") != std::string::npos; });
    if (all) return values;
    moves_.complete = false;
    samplings_.try_emplace(op, "only some of the values that a `slider` or `field` of this screen takes were tried");
    return values;
}

const Moves& MoveLister::answers_at(const core::State& state) {
    moves_.all.clear();
    moves_.shadows.clear();
    moves_.complete = true;
    switch (state.pause) {
        case Pause::Kind::ask:
        case Pause::Kind::prompt:
            return typist_.lines_at(state);
        case Pause::Kind::choice:
            list_options(state);
            list_walks(state);
            break;
        case Pause::Kind::external:
            list_results(state.op);
            break;
        case Pause::Kind::end:
            if (facts_.persistent.any()) {
                moves_.all.push_back({Move::Kind::restart, {}, ":restart", state.op});
            }
            break;
        case Pause::Kind::line:
        case Pause::Kind::blank:
            moves_.all.push_back({Move::Kind::advance, {}, {}, state.op});
            break;
        case Pause::Kind::screen:
        case Pause::Kind::popup:
        case Pause::Kind::error:
            break;
    }
    return moves_;
}

void MoveLister::list_options(const core::State& state) {
    const Word first = program_.choice_at(state.op).first_option;
    const std::optional<core::Footing> now = core::footing(program_, state.scenery.stage);
    std::size_t offered = 0;
    for (core::Answer& answer : core::answers_for(program_, state, core::enabled_offers(program_, state))) {
        const Word option = first + answer.index;
        const std::string number = std::to_string(++offered);
        const abi::Str object = program_.story.options[option].object;
        if (object == 0 || !now) {
            moves_.all.push_back({Move::Kind::answer, std::move(answer), number, state.op, option});
            continue;
        }
        for (const Word member : now->in_reach(program_.str(object))) {
            answer.spot =
                std::make_shared<core::Spot>(core::Spot{{}, std::string(now->terrain->grid().name_of(member))});
            moves_.all.push_back(
                {Move::Kind::answer, answer, number + core::member_after(program_, state, answer), state.op, option});
        }
    }
    if (program_.read<op::Choice>(state.op).timeout.given()) {
        moves_.all.push_back({Move::Kind::answer, {core::Answer::Kind::timeout}, ":timeout", state.op});
    }
}

// Where the player stands when they decide says on which side of a closing gate they are.
void MoveLister::list_walks(const core::State& state) {
    const std::optional<core::Footing> now =
        core::can_walk(program_, state) ? core::footing(program_, state.scenery.stage) : std::nullopt;
    if (!now) return;
    for (const Word part : now->terrain->parts_around(now->cell)) {
        if (part == now->terrain->part_of(now->cell)) continue;
        const Cell cell = now->terrain->grid().place_of(part);
        core::Answer answer;
        answer.spot = std::make_shared<core::Spot>(core::Spot{cell});
        moves_.all.push_back({Move::Kind::walk, std::move(answer), core::walk_input(cell), state.op});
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
