#include "compiler/tools/analyze/tracer.h"

#include <algorithm>
#include <bit>
#include "runtime/value/constants.h"

namespace ssf::analysis {
namespace {

bool changes_story(const ir::Story& story, Word action) {
    for (const ir::Block& block : story.functions[action].blocks) {
        const auto writes = [](const ir::Instruction& one) { return one.target.place == abi::Place::variable; };
        if (std::ranges::any_of(block.instructions, writes)) return true;
    }
    // What is remembered outside was written to a variable first.
    constexpr op::Parts kUnseen = op::kStage | op::kTasks | op::kOutside;
    const abi::Action& row = story.actions[action];
    bool changes = false;
    for (Word at = row.first_op; at < row.first_op + row.op_count && !changes; ++at) {
        changes = (op::traits_of(story.ops[at].kind()).writes & ~kUnseen) != 0;
        if (story.ops[at].kind() == abi::OpKind::command)
            changes = (story.commands[story.read<op::Command>(at).command.row()].traits & abi::Command::on_map) != 0;
        story.visit(at, [&](const auto& declared) {
            op::each_operand(declared, [&](const auto& field) {
                changes = changes || (field.kRole.writes() && field.place() == abi::Place::variable);
            });
        });
    }
    return changes;
}

// A collection's values are all the numbers in it, however deep.
Values values_in(std::string_view items) {
    Values values{.any_string = true};
    each_leaf(items, [&](const ConstantItem& item) {
        if (!abi::is_scalar(item.kind)) return;
        const double number =
            item.kind == abi::Type::real ? std::bit_cast<double>(item.bits) : static_cast<double>(item.bits);
        values.low = std::min(values.low, number);
        values.high = std::max(values.high, number);
    });
    return values;
}

bool can_race(const ir::Story& story) {
    std::vector<Word> forked;
    for (Word at = 0; at < story.ops.size(); ++at) {
        if (story.ops[at].kind() == abi::OpKind::motion && story.read<op::Motion>(at).ambient.bits() == 0) return true;
        story.each_edge(at, [&](op::Edge edge, Word action) {
            if (edge == op::Edge::fork) forked.push_back(action);
        });
    }
    std::vector<bool> seen(story.actions.size());
    for (std::size_t next = 0; next < forked.size(); ++next) {
        if (seen[forked[next]]) continue;
        seen[forked[next]] = true;
        if (changes_story(story, forked[next])) return true;
        const abi::Action& row = story.actions[forked[next]];
        for (Word at = row.first_op; at < row.first_op + row.op_count; ++at) {
            story.each_edge(at, [&](op::Edge edge, Word action) {
                if (edge == op::Edge::call || edge == op::Edge::maybe_call) forked.push_back(action);
            });
        }
    }
    return false;
}

}  // namespace

Tracer::Tracer(const ir::Story& traced) : story(traced), timing_matters(can_race(traced)) {
    constexpr Cell::Home kState = Cell::Home::state;
    from_outside_ = fixed({-Values::kFar, Values::kFar, {}, true});
    for (Word slot = 0; slot < story.header.scalars; ++slot) scalars_.push_back(add({kState, Kind::scalar, slot}));
    for (Word slot = 0; slot < story.header.boxes; ++slot) boxes_.push_back(add({kState, Kind::string, slot}));
    for (const abi::Variable& row : story.variables) {
        const CellId start = constant(abi::kind_of(row.type), {0, row.low, row.high});
        flow.variables.push_back((abi::is_scalar(row.type) ? scalars_ : boxes_)[row.slot]);
        flow.cells[flow.variables.back()].values = flow.cells[start].values;
    }
    for (Word scene = 0; scene < story.scenes.size(); ++scene) {
        flow.counts.push_back(add({kState, Kind::visits, scene, {0, Values::kFar, {}, false}}));
    }
    for (Word draw = 0; draw < story.draws.size(); ++draw)
        flow.counts.push_back(add({kState, Kind::turns, draw, {0, Values::kFar, {}, false}}));
    for (const abi::Parameter& row : story.parameters)
        flow.parameters.push_back(add({.kind = cell_kind(abi::kind_of(row.type))}));
    for (std::size_t at = 0; at < story.actions.size(); ++at) results_.push_back(add({}));
}

void Tracer::begin_action(Word index) {
    action = index;
    locals_.clear();
}

CellId Tracer::add(Cell cell) {
    flow.cells.push_back(std::move(cell));
    return static_cast<CellId>(flow.cells.size() - 1);
}

CellId Tracer::between(double low, double high) {
    const auto [found, added] = numbers_.try_emplace({low, high});
    if (added) found->second = fixed({low, high, {}, false});
    return found->second;
}

CellId Tracer::number(std::int64_t bits, bool real) {
    const double value = real ? std::bit_cast<double>(bits) : static_cast<double>(bits);
    return between(value, value);
}

CellId Tracer::constant(abi::Type kind, const abi::Operand& value) {
    if (kind == abi::Type::text) return from_outside_;
    if (abi::is_composite(kind)) {
        const auto [known, added] = collections_.try_emplace({value.low, value.high});
        if (added) known->second = fixed(values_in(std::string_view(story.text).substr(value.low, value.high)));
        return known->second;
    }
    if (cell_kind(kind) == Kind::string) return fixed({.strings = {story.text.substr(value.low, value.high)}});
    return number(value.bits(), kind == abi::Type::real);
}

CellId Tracer::slot(abi::Place place, Kind kind, Word index) {
    if (place == abi::Place::variable) return (kind == Kind::scalar ? scalars_ : boxes_)[index];
    const auto [found, added] = locals_.try_emplace({kind, index});
    if (added) found->second = add({Cell::Home::frame, kind, index});
    return found->second;
}

CellId Tracer::cell(const ir::Value& value, bool real) {
    if (value.place == abi::Place::absent) return kNone;
    if (value.place == abi::Place::constant) return number(value.bits, real);
    return slot(value.place, Kind::scalar, static_cast<Word>(value.bits));
}

CellId Tracer::cell(const abi::Operand& operand) {
    if (!operand.given() || operand.kind() == abi::Type::text) return kNone;
    if (operand.constant()) return constant(operand.kind(), operand);
    return slot(operand.place(), cell_kind(operand.kind()), operand.low);
}

Step& Tracer::step(Step::Rule rule, CellId target, CellId left, CellId right) {
    return steps->emplace_back(Step{left == kNone ? Step::Rule::none : rule, target, left, right});
}

void Tracer::lead(Step::Lead lead, Word to) {
    if (to != kNone) steps->push_back({.lead = lead, .led_to = to});
}

void Tracer::inspect(const abi::Operand& operand) {
    if (operand.in_slot()) step(Step::Rule::inspect, kNone, cell(operand));
}

void Tracer::start(Word callee, std::span<const abi::Operand> arguments) {
    Word parameter = story.actions[callee].first_parameter;
    for (const abi::Operand& argument : arguments) step(Step::Rule::copy, flow.parameters[parameter++], cell(argument));
    lead(Step::Lead::action, callee);
}

}  // namespace ssf::analysis
