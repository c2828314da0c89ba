// The ops that the default rule cannot follow, or that a rule of their own lets the explorer search in fewer states.

#include "compiler/tools/analyze/op_rules.h"

#include <ssf/elements.h>
#include <array>
#include "compiler/tools/analyze/default_rule.h"
#include "runtime/value/limits.h"

namespace ssf::analysis {
namespace {

using Rule = Step::Rule;
using Lead = Step::Lead;

template <class Op>
void trace(Tracer& tracer, const Op& declared) {
    trace_by_default(tracer, declared);
}

// Most of a story, and nothing to trace.
void trace(Tracer& /*tracer*/, const op::PlainLine& /*line*/) {}

void trace(Tracer& tracer, const op::Choice& choice) {
    const abi::Choice& row = tracer.story.choices[choice.choice.row()];
    for (const abi::Option& option : std::span(tracer.story.options).subspan(row.first_option, row.option_count)) {
        if (option.mark == kNone) continue;
        tracer.step(Rule::copy, tracer.scalar_variable(option.mark), tracer.between(1, 1)).replaces = false;
    }
    if (choice.offers.given()) {
        tracer.inspect(choice.offers);
        tracer.step(Rule::gather, tracer.cell(choice.taken), tracer.cell(choice.offers));
    } else {
        for (Word at = choice.options.size(); at-- > 0;) tracer.inspect(choice.options[at].offered);
    }
    if (choice.met.given()) tracer.step(Rule::input, tracer.cell(choice.met), tracer.from_outside());
    tracer.step(Rule::input, tracer.cell(choice.picked), tracer.between(abi::kTimedOut, row.option_count));
}

// Every key holds the maps.
void trace(Tracer& tracer, const op::Reach& reach) {
    tracer.step(Rule::input, tracer.cell(reach.result), tracer.between(0, 1));
}

CellId every_value(Tracer& tracer, abi::TypeId type) {
    switch (abi::kind_of(type)) {
        case abi::Type::boolean:
            return tracer.between(0, 1);
        case abi::Type::enumeration:
            return tracer.between(0, tracer.story.types[abi::row_of(type)].part_count - 1.0);
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::real:
        case abi::Type::string:
        case abi::Type::text:
        case abi::Type::image:
        case abi::Type::audio:
        case abi::Type::list:
        case abi::Type::set:
        case abi::Type::map:
        case abi::Type::record:
            break;
    }
    return tracer.from_outside();
}

void trace(Tracer& tracer, const op::Ask& ask) {
    tracer.inspect(ask.fallback);
    tracer.step(Rule::input, tracer.cell(ask.answer), tracer.from_outside());
}

void trace(Tracer& tracer, const op::External& external) {
    tracer.step(Rule::input, tracer.cell(external.result), every_value(tracer, external.result.type()));
}

void trace_call(Tracer& tracer, Word callee, op::Arguments arguments, const abi::Operand& result) {
    tracer.start(callee, arguments.operands);
    // While the call runs, the frame stands at this step, after which its arguments are spent.
    tracer.step(Rule::copy, tracer.cell(result), tracer.result_of(callee));
}

void trace(Tracer& tracer, const op::Call& call) { trace_call(tracer, call.action.row(), call.arguments, call.result); }

// Every key holds the scene.
void trace(Tracer& tracer, const op::CallInScene& call) { trace_call(tracer, call.action.row(), call.arguments, {}); }

void trace(Tracer& tracer, const op::Ending& /*ending*/) { tracer.lead(Lead::ending, 0); }

void trace(Tracer& tracer, const op::Leave& leave) {
    if (leave.result.given()) tracer.step(Rule::copy, tracer.result_of(tracer.action), tracer.cell(leave.result));
}

void trace(Tracer& tracer, const op::Jump& jump) {
    if (!jump.action.given()) return tracer.lead(Lead::entering, jump.scene.row());
    tracer.lead(Lead::rest, jump.scene.row());
    tracer.start(jump.action.row(), jump.arguments.operands);
}

void trace(Tracer& tracer, const op::Command& run) {
    const ir::Story& story = tracer.story;
    const abi::Command& command = story.commands[run.command.row()];
    for (const abi::Operand& argument : run.arguments) {
        const Word row = command.first_parameter + argument.parameter();
        const bool steers = (command.traits & abi::Command::on_map) != 0 && argument.kind() != abi::Type::image;
        if (steers || story.refusing_parameters.contains(row) ||
            (tracer.timing_matters && story.timing_parameters.contains(row)))
            tracer.inspect(argument);
    }
}

void trace(Tracer& tracer, const op::Motion& motion) {
    if (motion.ambient.bits() == 0) tracer.lead(Lead::action, motion.callback.row());
    trace(tracer, motion.run);
}

void trace_unary(Tracer& tracer, Rule rule, const abi::Operand& result, const abi::Operand& source) {
    const CellId target = tracer.cell(result);
    tracer.step(rule, target, tracer.cell(source));
}

Step& trace_binary(Tracer& tracer, Rule rule, const abi::Operand& result, const abi::Operand& left,
                   const abi::Operand& right) {
    const CellId target = tracer.cell(result), first = tracer.cell(left);
    return tracer.step(rule, target, first, tracer.cell(right));
}

void trace_join(Tracer& tracer, const abi::Operand& result, std::span<const abi::Operand> parts) {
    const CellId target = tracer.cell(result);
    // Through a cell of its own, since the target may be one of the parts.
    const CellId joined = tracer.add({});
    std::set<CellId> seen;
    for (const abi::Operand& part : parts) {
        if (!part.in_slot()) continue;
        // A string that doubles soon outgrows its limit.
        if (!seen.insert(tracer.cell(part)).second && !abi::is_scalar(part.kind())) tracer.inspect(part);
        tracer.step(Rule::join, joined, tracer.cell(part));
    }
    tracer.step(Rule::join, target, joined);
}

void trace(Tracer& tracer, const op::Move& move) { trace_unary(tracer, Rule::copy, move.target, move.value); }

void trace(Tracer& tracer, const op::Format& format) { trace_join(tracer, format.result, format.parts.operands); }

void trace(Tracer& tracer, const op::Append& append) {
    const abi::Operand parts[] = {append.target, append.more};
    trace_join(tracer, append.target, parts);
}

void trace(Tracer& tracer, const op::Compare& sides) {
    const CellId sign = tracer.cell(sides.sign);
    trace_binary(tracer, Rule::equate, {}, sides.left, sides.right);
    if (!tracer.tests_equality) {
        tracer.inspect(sides.left);
        tracer.inspect(sides.right);
    }
    tracer.step(Rule::input, sign, tracer.between(-1, 1));
}

void trace(Tracer& tracer, const op::Lower& lower) { trace_unary(tracer, Rule::lower, lower.result, lower.string); }

void trace(Tracer& tracer, const op::Length& length) {
    trace_unary(tracer, Rule::length, length.result, length.string);
}

void trace(Tracer& tracer, const op::ToInt& to_int) {
    trace_unary(tracer, to_int.value.kind() == abi::Type::real ? Rule::convert : Rule::parse, to_int.result,
                to_int.value);
}

void trace(Tracer& tracer, const op::Remainder& remainder) {
    trace_binary(tracer, Rule::remainder, remainder.result, remainder.left, remainder.right).real = true;
}

void trace(Tracer& tracer, const op::Random& random) {
    trace_binary(tracer, Rule::draw, random.result, random.least, random.most);
}

void trace(Tracer& tracer, const op::Visits& visits) {
    tracer.step(Rule::copy, tracer.cell(visits.result), tracer.flow.counts[visits.scene.row()]);
}

// A collection matters in full if anything taken from it does, or if taking can fail. What goes into it then matters
// too. Through a cell of its own, since the target may be one of the sources.
void trace_gathering(Tracer& tracer, const abi::Operand& result, std::span<const abi::Operand> sources,
                     CellId values = kNone) {
    const CellId pool = tracer.add({});
    for (const abi::Operand& source : sources) tracer.step(Rule::gather, pool, tracer.cell(source));
    if (result.kind() == abi::Type::boolean || result.kind() == abi::Type::enumeration)
        values = every_value(tracer, result.type());
    tracer.step(Rule::gather, tracer.cell(result), pool, values);
}

void trace(Tracer& tracer, const op::Build& build) { trace_gathering(tracer, build.result, build.items.operands); }

void trace(Tracer& tracer, const op::Item& item) {
    if (item.can_fail.bits() != 0) {
        tracer.inspect(item.whole);
        tracer.inspect(item.key);
    }
    trace_gathering(tracer, item.result, std::array<abi::Operand, 3>{item.whole, item.key, item.fallback});
}

void trace(Tracer& tracer, const op::Put& put) {
    if (put.whole.kind() == abi::Type::list) {
        tracer.inspect(put.whole);
        tracer.inspect(put.key);
    }
    trace_gathering(tracer, put.whole, std::array<abi::Operand, 3>{put.whole, put.key, put.value});
}

void trace(Tracer& tracer, const op::Change& change) {
    // A list that doubles soon outgrows its limit.
    if (tracer.cell(change.part) == tracer.cell(change.whole)) tracer.inspect(change.whole);
    trace_gathering(tracer, change.whole, std::array<abi::Operand, 2>{change.whole, change.part});
}

void trace(Tracer& tracer, const op::Apply& apply) {
    const auto func = static_cast<op::Func>(apply.func.bits());
    for (const abi::Operand& argument : apply.arguments) {
        if (op::can_fail(func)) tracer.inspect(argument);
    }
    CellId values = abi::is_scalar(apply.result.kind()) || func == op::Func::range ? tracer.from_outside() : kNone;
    if (func == op::Func::count || func == op::Func::index_of) values = tracer.between(-1, kMostItems);
    // These may give any number, so what is made of them may overflow.
    if (op::can_fail(func) && values != kNone && func != op::Func::range)
        values = tracer.between(-Values::kAny, Values::kAny);
    trace_gathering(tracer, apply.result, apply.arguments.operands, values);
}

void trace(Tracer& tracer, const op::Offer& offer) {
    std::vector<abi::Operand> sources = {offer.offers, offer.enabled};
    sources.insert(sources.end(), offer.values.begin(), offer.values.end());
    trace_gathering(tracer, offer.offers, sources);
}

void trace(Tracer& tracer, const op::Pick& pick) {
    if (pick.each.bits() == 0) tracer.inspect(pick.items);
    trace_gathering(tracer, pick.result, std::array<abi::Operand, 1>{pick.items});
}

CellId turns_at(const Tracer& tracer, Word draw) { return tracer.flow.counts[tracer.story.scenes.size() + draw]; }

void trace(Tracer& tracer, const op::Turn& turn) {
    const bool goes_round = turn.goes_round.bits() != 0;
    const auto bound = static_cast<double>(turn.count.bits() - (goes_round ? 0 : 1));
    const CellId result = tracer.cell(turn.result);
    tracer.step(goes_round ? Rule::remainder : Rule::saturate, result, turns_at(tracer, turn.draw.row()),
                tracer.between(bound, bound));
}

// The last step is the card's, which the explorer goes by when it draws.
void trace(Tracer& tracer, const op::Deal& deal) {
    const auto count = static_cast<double>(deal.count.bits());
    const CellId place = tracer.add({}), dealt = tracer.cell(deal.dealt);
    tracer.step(Rule::remainder, place, turns_at(tracer, deal.draw.row()), tracer.between(count, count));
    tracer.step(Rule::gather, dealt, place).replaces = false;
    tracer.step(Rule::gather, tracer.cell(deal.result), dealt, tracer.between(0, count - 1));
}

// What a press returns matters in full, so the result may be taken to be anything.
void trace(Tracer& tracer, const op::Screen& screen) {
    tracer.start(screen.view.row(), screen.arguments.operands);
    if (!screen.result.given()) return;
    const CellId any = screen.result.kind() == abi::Type::boolean || screen.result.kind() == abi::Type::enumeration
                           ? every_value(tracer, screen.result.type())
                           : tracer.fixed({-Values::kAny, Values::kAny, {}, true});
    tracer.step(Rule::input, tracer.cell(screen.result), any);
}

void trace(Tracer& tracer, const op::Dismiss& dismiss) {
    tracer.inspect(dismiss.instance);
    tracer.inspect(dismiss.result);
}

// A press gives a toggle the value that it does not have.
void trace(Tracer& tracer, const op::Open& open) {
    if (static_cast<ElementKind>(open.kind.low) == ElementKind::toggle) tracer.inspect(open.value);
}

void trace(Tracer& tracer, const op::Control& control) {
    const Word first = tracer.story.actions[control.presses.row()].first_parameter;
    tracer.inspect(control.enabled);
    for (const Word given : {op::Control::whole, op::Control::real, op::Control::typed})
        tracer.step(Rule::input, tracer.flow.parameters[first + given], tracer.from_outside());
    tracer.start(control.presses.row(), control.arguments.operands);
}

// The explorer carries persistent variables from one playthrough to the next itself.
void trace(Tracer& /*tracer*/, const op::Recall& /*recall*/) {}

}  // namespace

void trace_op(Tracer& tracer, Word op) {
    tracer.story.visit(op, [&](const auto& declared) { trace(tracer, declared); });
}

}  // namespace ssf::analysis
