// From the IR to steps.

#include "compiler/tools/analyze/flow.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "compiler/base/overloaded.h"

namespace ssf::analysis {
namespace {

using abi::OpKind;
using Rule = Step::Rule;
using Lead = Step::Lead;
using Operands = std::span<const abi::Operand>;

Operands operands_of(const ir::Story& story, const abi::Op& op) {
    if (op.kind() == OpKind::line || op.kind() == OpKind::fail) return {};
    return std::span(story.operands).subspan(op.data, op.count());
}

Word row_of(const abi::Operand& operand) { return operand.place() == abi::Place::absent ? kNone : operand.low; }

bool changes_story(const ir::Story& story, Word action) {
    for (const ir::Block& block : story.functions[action].blocks) {
        const auto writes = [](const ir::Instruction& one) { return one.target.place == abi::Place::variable; };
        if (std::ranges::any_of(block.instructions, writes)) return true;
    }
    const abi::Action& row = story.actions[action];
    return std::ranges::any_of(std::span(story.ops).subspan(row.first_op, row.op_count), [&](const abi::Op& op) {
        const OpKind kind = op.kind();
        if (kind >= OpKind::move) return operands_of(story, op)[0].place() == abi::Place::variable;
        return kind == OpKind::popup || kind == OpKind::go_to || kind >= OpKind::motion;
    });
}

// Whether a duration can settle which of two things happens first.
bool timing_matters(const ir::Story& story) {
    std::vector<Word> forked;
    for (const abi::Op& op : story.ops) {
        if (op.kind() == OpKind::motion && operands_of(story, op)[1].low == 0) return true;
        if (op.kind() == OpKind::fork) forked.push_back(operands_of(story, op)[0].low);
    }
    std::vector<bool> seen(story.actions.size());
    for (std::size_t at = 0; at < forked.size(); ++at) {
        if (seen[forked[at]]) continue;
        seen[forked[at]] = true;
        if (changes_story(story, forked[at])) return true;
        const abi::Action& row = story.actions[forked[at]];
        for (const abi::Op& op : std::span(story.ops).subspan(row.first_op, row.op_count)) {
            if (op.kind() == OpKind::call || op.kind() == OpKind::call_in_scene) {
                forked.push_back(operands_of(story, op)[1].low);
            }
        }
    }
    return false;
}

class Tracer {
public:
    explicit Tracer(const ir::Story& story) : story_(story), timing_matters_(timing_matters(story)) {}

    Flow trace() && {
        any_ = fixed({-Values::kFar, Values::kFar, {}, true});
        for (Word slot = 0; slot < story_.header.scalars; ++slot) scalars_.push_back(add({kState, Kind::scalar, slot}));
        for (Word slot = 0; slot < story_.header.boxes; ++slot) strings_.push_back(add({kState, Kind::string, slot}));
        for (const abi::Variable& row : story_.variables) {
            const abi::Type type = abi::kind_of(row.type);
            const CellId start = constant(type, row.low, row.high);
            flow_.variables.push_back((abi::is_scalar(type) ? scalars_ : strings_)[row.slot]);
            flow_.cells[flow_.variables.back()].values = flow_.cells[start].values;
        }
        for (Word scene = 0; scene < story_.scenes.size(); ++scene) {
            flow_.visits.push_back(add({kState, Kind::visits, scene, {0, Values::kFar, {}, false}}));
        }
        for (const abi::Parameter& row : story_.parameters) {
            flow_.parameters.push_back(
                add({.kind = abi::is_scalar(abi::kind_of(row.type)) ? Kind::scalar : Kind::string}));
        }
        for (std::size_t at = 0; at < story_.actions.size(); ++at) results_.push_back(add({}));
        for (action_ = 0; action_ < story_.actions.size(); ++action_) trace_action();
        for (const abi::Pattern& pattern : story_.patterns) takes_typed_text(pattern.action);
        for (const abi::Scene& scene : story_.scenes) takes_typed_text(scene.unmatched);
        takes_typed_text(story_.header.unmatched);
        return std::move(flow_);
    }

private:
    static constexpr Cell::Home kState = Cell::Home::state;

    CellId add(Cell cell) {
        flow_.cells.push_back(std::move(cell));
        return static_cast<CellId>(flow_.cells.size() - 1);
    }

    CellId fixed(Values values) { return add({.home = Cell::Home::constant, .values = std::move(values)}); }

    CellId between(double low, double high) {
        const auto [found, added] = numbers_.try_emplace({low, high});
        if (added) found->second = fixed({low, high, {}, false});
        return found->second;
    }

    CellId number(std::int64_t bits, bool real) {
        const double value = real ? std::bit_cast<double>(bits) : static_cast<double>(bits);
        return between(value, value);
    }

    CellId constant(abi::Type type, Word low, Word high) {
        if (type == abi::Type::text) return any_;
        if (!abi::is_scalar(type)) return fixed({.strings = {story_.text.substr(low, high)}});
        return number(static_cast<std::int64_t>(std::uint64_t{high} << 32U | low), type == abi::Type::real);
    }

    CellId slot(abi::Place place, Kind kind, Word index) {
        if (place == abi::Place::variable) return (kind == Kind::scalar ? scalars_ : strings_)[index];
        const auto [found, added] = locals_.try_emplace({kind, index});
        if (added) found->second = add({Cell::Home::frame, kind, index});
        return found->second;
    }

    CellId cell(const ir::Value& value, bool real) {
        if (value.place == abi::Place::absent) return kNone;
        if (value.place == abi::Place::constant) return number(value.bits, real);
        return slot(value.place, Kind::scalar, static_cast<Word>(value.bits));
    }

    // Text is only ever shown, so it has none.
    CellId cell(const abi::Operand& operand) {
        if (operand.place() == abi::Place::absent || operand.kind() == abi::Type::text) return kNone;
        if (operand.place() == abi::Place::constant) return constant(operand.kind(), operand.low, operand.high);
        return slot(operand.place(), abi::is_scalar(operand.kind()) ? Kind::scalar : Kind::string, operand.low);
    }

    Step& step(Rule rule, CellId target, CellId left, CellId right = kNone) {
        return steps_->emplace_back(Step{left == kNone ? Rule::none : rule, target, left, right});
    }

    void lead(Lead lead, Word to) {
        if (to != kNone) steps_->push_back({.lead = lead, .led_to = to});
    }

    void inspect(const abi::Operand& operand) {
        if (operand.place() > abi::Place::constant) step(Rule::inspect, kNone, cell(operand));
    }

    void takes_typed_text(Word action) {
        if (action == kNone) return;
        const abi::Action& row = story_.actions[action];
        for (Word at = 0; at < row.parameter_count; ++at) {
            flow_.cells[flow_.parameters[row.first_parameter + at]].values.any_string = true;
        }
    }

    void trace_action() {
        locals_.clear();
        std::vector<Block>& blocks = flow_.actions.emplace_back();
        if (story_.actions[action_].broken != 0) return;
        for (const ir::Block& from : story_.functions[action_].blocks) {
            Block& block = blocks.emplace_back();
            steps_ = &block.steps;
            for (const ir::Instruction& one : from.instructions) trace_instruction(one);
            trace_terminator(from.terminator, block.next);
        }
    }

    void trace_instruction(const ir::Instruction& one) {
        // In the order of ir::Opcode.
        constexpr Rule kRules[] = {Rule::copy,     Rule::convert, Rule::add,      Rule::subtract,
                                   Rule::multiply, Rule::divide,  Rule::remainder};
        const bool from_real = one.real && one.opcode != ir::Opcode::to_float;
        step(kRules[static_cast<std::size_t>(one.opcode)], cell(one.target, one.real), cell(one.left, from_real),
             cell(one.right, from_real))
            .real = one.real;
    }

    void trace_terminator(const ir::Terminator& terminator, std::vector<Word>& next) {
        const auto to = [&](ir::BlockId block) { next.push_back(static_cast<Word>(block)); };
        std::visit(
            Overloaded{
                [&](const ir::Jump& jump) { to(jump.target); },
                [&](const ir::Repeat& repeat) { to(repeat.target); },
                [&](const ir::Branch& branch) {
                    step(Rule::compare, kNone, cell(branch.left, branch.real), cell(branch.right, branch.real)).real =
                        branch.real;
                    to(branch.if_true);
                    to(branch.if_false);
                },
                [&](const ir::Run& run) {
                    const auto& after = story_.functions[action_].blocks[static_cast<Word>(run.next)];
                    const auto* branch = std::get_if<ir::Branch>(&after.terminator);
                    tests_equality_ = branch != nullptr && branch->comparison <= ir::Comparison::not_equal;
                    trace_run(run.first, run.end);
                    to(run.next);
                },
                [&](const ir::Finish& finish) { trace_run(finish.first, finish.end); },
            },
            terminator);
    }

    void trace_run(ir::OpId first, ir::OpId end) {
        const Word base = story_.actions[action_].first_op;
        for (Word op = base + static_cast<Word>(first); op < base + static_cast<Word>(end); ++op) {
            const std::size_t before = steps_->size();
            const OpKind kind = story_.ops[op].kind();
            const Operands operands = operands_of(story_, story_.ops[op]);
            if (kind >= OpKind::move) {
                trace_value(kind, operands);
            } else {
                trace_op(kind, operands);
            }
            if (steps_->size() == before) steps_->emplace_back();
            steps_->back().op = op;
        }
    }

    void start(Word action, Operands arguments) {
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            step(Rule::copy, flow_.parameters[story_.actions[action].first_parameter + at], cell(arguments[at]));
        }
        lead(Lead::action, action);
    }

    void trace_op(OpKind kind, Operands operands) {
        switch (kind) {
            case OpKind::choice:
                return trace_choice(operands);
            case OpKind::ask:
            case OpKind::external:
                step(Rule::input, cell(operands[0]), every_value(operands[0]));
                return;
            case OpKind::popup:
                return lead(Lead::action, row_of(operands[2]));
            case OpKind::call:
            case OpKind::call_in_scene:
                start(operands[1].low, operands.subspan(2));
                // While the call runs, the frame stands at this step, after which its arguments are spent.
                step(Rule::copy, kind == OpKind::call ? cell(operands[0]) : kNone, results_[operands[1].low]);
                return;
            case OpKind::ending:
                return lead(Lead::ending, 0);
            case OpKind::leave:
                if (!operands.empty()) step(Rule::copy, results_[action_], cell(operands[0]));
                return;
            case OpKind::jump:
                if (row_of(operands[1]) == kNone) return lead(Lead::entering, operands[0].low);
                lead(Lead::rest, row_of(operands[0]));
                return start(operands[1].low, operands.subspan(2));
            case OpKind::go_to:
                return lead(Lead::entering, operands[0].low);
            case OpKind::fork:
                return start(operands[0].low, operands.subspan(1));
            case OpKind::wait:
            case OpKind::with_end:
                if (timing_matters_) inspect(operands[0]);
                return;
            case OpKind::motion:
                if (operands[1].low == 0) lead(Lead::action, operands[0].low);
                return trace_command(operands.subspan(2));
            case OpKind::command:
                return trace_command(operands);
            case OpKind::add_dialog:
            case OpKind::switch_dialog:
                return inspect(operands[1]);
            default:
                return;
        }
    }

    CellId every_value(const abi::Operand& operand) {
        if (operand.kind() == abi::Type::boolean) return between(0, 1);
        if (operand.kind() != abi::Type::enumeration) return any_;
        return between(0, story_.types[abi::row_of(operand.type())].part_count - 1);
    }

    void trace_choice(Operands operands) {
        constexpr std::size_t kPicked = 5, kRow = 6, kFirstOption = 8;
        const abi::Choice& choice = story_.choices[operands[kRow].low];
        for (const abi::Option& option : std::span(story_.options).subspan(choice.first_option, choice.option_count)) {
            if (option.mark != kNone) step(Rule::copy, scalars_[option.mark], number(1, false)).replaces = false;
        }
        for (std::size_t at = kFirstOption; at < operands.size(); at += 2) inspect(operands[at]);
        step(Rule::input, cell(operands[kPicked]), between(abi::kTimedOut, choice.option_count));
    }

    void trace_command(Operands operands) {
        const abi::Command& command = story_.commands[operands[0].low];
        const bool built_in = (command.traits & abi::Command::is_extern) == 0;
        const bool is_motion = story_.str(command.name) == "show_motion" || story_.str(command.name) == "animate";
        for (const abi::Operand& argument : operands.subspan(1)) {
            const std::string_view name =
                story_.str(story_.parameters[command.first_parameter + argument.parameter()].name);
            const bool times = argument.parameter() == command.duration ||
                               (is_motion && (name == "ms" || name == "name" || name == "loop"));
            const bool can_be_wrong = built_in && (name == "ease" || name == "mode");
            if (can_be_wrong || (times && timing_matters_)) inspect(argument);
        }
    }

    void trace_join(CellId target, Operands parts) {
        // Through a cell of its own, since the target may be one of the parts.
        const CellId joined = add({});
        std::set<CellId> seen;
        for (const abi::Operand& part : parts) {
            if (part.place() <= abi::Place::constant) continue;
            // A string that doubles soon outgrows its limit.
            if (!seen.insert(cell(part)).second && !abi::is_scalar(part.kind())) inspect(part);
            step(Rule::join, joined, cell(part));
        }
        step(Rule::join, target, joined);
    }

    void trace_value(OpKind kind, Operands operands) {
        if (kind == OpKind::message || kind == OpKind::plain || kind >= OpKind::recall) return;
        const CellId target = cell(operands[0]);
        if (kind == OpKind::format || kind == OpKind::append) {
            return trace_join(target, operands.subspan(kind == OpKind::format ? 1 : 0));
        }
        const CellId left = kind == OpKind::visits ? flow_.visits[operands[1].low] : cell(operands[1]);
        switch (kind) {
            case OpKind::compare:
                step(Rule::equate, kNone, left, cell(operands[2]));
                if (!tests_equality_) std::ranges::for_each(operands.subspan(1), [&](auto& side) { inspect(side); });
                step(Rule::input, target, between(-1, 1));
                return;
            case OpKind::remainder:
            case OpKind::random:
                step(kind == OpKind::random ? Rule::draw : Rule::remainder, target, left, cell(operands[2])).real =
                    kind == OpKind::remainder;
                return;
            case OpKind::to_int:
                step(abi::is_scalar(operands[1].kind()) ? Rule::convert : Rule::parse, target, left);
                return;
            default:
                step(kind == OpKind::lower    ? Rule::lower
                     : kind == OpKind::length ? Rule::length
                                              : Rule::copy,
                     target, left);
        }
    }

    const ir::Story& story_;
    const bool timing_matters_;
    Flow flow_;
    CellId any_ = kNone;
    std::vector<CellId> scalars_, strings_, results_;
    std::map<std::pair<double, double>, CellId> numbers_;
    std::map<std::pair<Kind, Word>, CellId> locals_;
    Word action_ = 0;
    std::vector<Step>* steps_ = nullptr;
    bool tests_equality_ = false;  // Of the branch after the run being traced.
};

}  // namespace

Flow trace_flow(const ir::Story& story) { return Tracer(story).trace(); }

}  // namespace ssf::analysis
