#include "compiler/tools/guide/model.h"

#include <algorithm>
#include <cmath>

namespace ssf::guide {
namespace {

using abi::OpKind;

Range range_of(const analysis::Values& values, bool whole) {
    if (!values.has_numbers()) return Range::any(whole);
    const auto exact = [](double bound) { return std::abs(bound) < analysis::Values::kFar; };
    Range range = Range::any(whole);
    if (exact(values.low)) range.low = whole ? std::floor(values.low) : values.low;
    if (exact(values.high)) range.high = whole ? std::ceil(values.high) : values.high;
    return range;
}

void sort_marks(std::vector<double>& marks) {
    marks.push_back(0);
    std::ranges::sort(marks);
    marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
}

bool is_aside(op::Edge edge) { return edge == op::Edge::fork || edge == op::Edge::view || edge == op::Edge::press; }

// Two of them could be one value, which then doubles each time.
bool may_double(std::span<const abi::Operand> parts) {
    return std::ranges::count_if(
               parts, [](const abi::Operand& one) { return one.in_slot() && !abi::is_scalar(one.kind()); }) > 1;
}

}  // namespace

Word callback_of(const ir::Story& story, Word op) {
    if (story.ops[op].kind() == OpKind::popup) return story.read<op::Popup>(op).callback.row();
    if (story.ops[op].kind() != OpKind::motion || story.read<op::Motion>(op).ambient.bits() != 0) return kNone;
    return story.read<op::Motion>(op).callback.row();
}

Model::Model(const Script& whole, const analysis::Flow& flow) : script(whole), story(whole.story) {
    std::vector<bool> written(story.header.scalars);
    std::set<Word> switched, callbacks;
    find_asides(written, switched, callbacks);
    follow_variables(flow, written);
    follow_scenes(switched, callbacks);
    study_writes();
}

Word Model::add_cell(Range start, Range values) {
    cells.push_back({start, values, {0, 1}});
    return static_cast<Word>(cells.size() - 1);
}

std::vector<bool> Model::started_by(const std::vector<bool>& ops) const {
    std::vector<bool> started(story.actions.size());
    std::vector<Word> queue;
    const auto follow = [&](Word op, bool calls_too) {
        story.each_edge(op, [&](op::Edge edge, Word action) {
            const bool is_call = edge == op::Edge::call || edge == op::Edge::maybe_call;
            if (!(is_aside(edge) || (calls_too && is_call)) || started[action]) return;
            started[action] = true;
            queue.push_back(action);
        });
    };
    for (Word op = 0; op < story.ops.size(); ++op) {
        if (ops[op]) follow(op, false);
    }
    while (!queue.empty()) {
        const abi::Action& row = story.actions[queue.back()];
        queue.pop_back();
        for (Word op = row.first_op; op < row.first_op + row.op_count; ++op) follow(op, true);
    }
    return started;
}

void Model::find_asides(std::vector<bool>& slots, std::set<Word>& switched, std::set<Word>& callbacks) {
    asides.actions = started_by(std::vector<bool>(story.ops.size(), true));
    std::vector<bool> forks(story.ops.size());
    for (Word op = 0; op < story.ops.size(); ++op) forks[op] = story.ops[op].kind() == OpKind::fork;
    const std::vector<bool> forked = started_by(forks);
    for (const Script::Block& block : script.blocks) {
        if (!asides.actions[block.action]) continue;
        for (const ir::Instruction& one : block.source->instructions) {
            if (one.target.place == abi::Place::variable) slots[static_cast<Word>(one.target.bits)] = true;
        }
        if (block.arm < Script::kTimeout && story.options[block.arm].mark != kNone)
            slots[story.options[block.arm].mark] = true;
        for (Word op = block.first_op; op < block.end_op; ++op) {
            script.each_written(op, [&](Word slot) { slots[slot] = true; });
            callbacks.insert(callback_of(story, op));
            const OpKind kind = story.ops[op].kind();
            if (kind == OpKind::jump) asides.jumps.push_back(op);
            if (kind == OpKind::jump && forked[block.action]) asides.leave_at_any_time = true;
            if (kind == OpKind::go_to) asides.gotos.insert(story.read<op::GoTo>(op).scene.row());
            if (kind == OpKind::switch_dialog) switched.insert(story.read<op::SwitchDialog>(op).dialog.row());
            if (kind == OpKind::add_dialog)
                switched.insert(story.patterns[story.read<op::AddDialog>(op).pattern.row()].dialog);
        }
    }
}

void Model::follow_variables(const analysis::Flow& flow, const std::vector<bool>& left_out) {
    const auto follow = [&](const analysis::Cell& source, Range start, Range values) {
        const Word cell = add_cell(start, values);
        cells[cell].marks.assign(source.interest.hints.begin(), source.interest.hints.end());
        sort_marks(cells[cell].marks);
        return cell;
    };
    of_slot.resize(story.header.scalars, kNone);
    slot_values.resize(story.header.scalars, Range::any(false));
    for (Word at = 0; at < story.variables.size(); ++at) {
        const abi::Variable& row = story.variables[at];
        if (!abi::is_scalar(row.type)) continue;
        const analysis::Cell& source = flow.cells[flow.variables[at]];
        const bool real = abi::kind_of(row.type) == abi::Type::real;
        slot_values[row.slot] = range_of(source.values, !real);
        if (!source.interest.matters || left_out[row.slot] || row.role == abi::Variable::persistent) continue;
        const Range start = Range::constant(abi::Operand{0, row.low, row.high}.bits(), real);
        of_slot[row.slot] = follow(source, start, slot_values[row.slot]);
        cells.back().is_number = abi::kind_of(row.type) == abi::Type::integer;
    }
    for (Word scene = 0; scene < story.scenes.size(); ++scene) {
        const analysis::Cell& source = flow.cells[flow.counts[scene]];
        of_visits.push_back(source.interest.matters ? follow(source, Range::of(0, 0), Range::of(0, Range::kEndless))
                                                    : kNone);
        if (source.interest.matters) cells.back().is_number = true, cells.back().writes = 1;
    }
    for (const std::vector<analysis::Block>& blocks : flow.actions) {
        for (const analysis::Block& block : blocks) {
            may_overflow.push_back(std::ranges::any_of(block.steps, &analysis::Step::can_overflow));
            for (const analysis::Step& step : block.steps) {
                if (step.op == kNone || step.target == kNone || flow.cells[step.target].kind != analysis::Kind::scalar)
                    continue;
                // An item that is not there reads as zero.
                const Range values = range_of(flow.cells[step.target].values, false);
                results[step.op] = step.rule == analysis::Step::Rule::gather ? join(values, Range::of(0, 0)) : values;
            }
        }
    }
}

void Model::follow_scenes(const std::set<Word>& switched, const std::set<Word>& callbacks) {
    const Range off = Range::of(0, 0), either = Range::of(0, 1);
    for (const abi::Scene& scene : story.scenes)
        of_has_come.push_back(scene.first_come != kNone ? add_cell(off, either) : kNone);
    dialogs.resize(story.scenes.size() + 1);
    answers.resize(story.dialogs.size());
    for (Word dialog = 0; dialog < story.dialogs.size(); ++dialog) {
        // Below zero until it is added.
        of_dialog.push_back(switched.contains(dialog) ? kNone : add_cell(Range::of(-1, -1), Range::of(-1, 1)));
        dialogs[std::min<std::size_t>(story.dialogs[dialog].scene, story.scenes.size())].push_back(dialog);
    }
    for (const abi::Pattern& pattern : story.patterns) {
        if (pattern.dialog != kNone) answers[pattern.dialog].push_back(pattern.action);
    }
    for (Word op = 0; op < story.ops.size(); ++op) {
        if (story.ops[op].kind() == OpKind::glue && glued == kNone) glued = add_cell(off, either);
        const Word action = callback_of(story, op);
        if (action != kNone && !of_callback.contains(action))
            of_callback[action] = callbacks.contains(action) ? kNone : add_cell(off, either);
    }
}

void Model::study_writes() {
    marks.resize(story.actions.size());
    std::vector<int> directions(cells.size());
    for (const Script::Block& block : script.blocks) {
        if (block.branch != nullptr && block.arm == kNone) {
            for (const ir::Value& value : {block.branch->left, block.branch->right}) {
                if (value.place == abi::Place::constant)
                    marks[block.action].push_back(Range::constant(value.bits, block.branch->real).low);
            }
        }
        for (const ir::Instruction& one : block.source->instructions) {
            const Word cell =
                one.target.place == abi::Place::variable ? of_slot[static_cast<Word>(one.target.bits)] : kNone;
            if (cell == kNone) continue;
            ++cells[cell].writes;
            if (one.opcode == ir::Opcode::copy && one.left.place == abi::Place::constant) continue;
            const bool adds = one.opcode == ir::Opcode::add;
            const int direction = adds == (one.right.bits > 0) ? 1 : -1;
            cells[cell].ticks = cells[cell].ticks && (adds || one.opcode == ir::Opcode::subtract) &&
                                one.right.place == abi::Place::constant && directions[cell] != -direction;
            directions[cell] = direction;
        }
    }
    std::ranges::for_each(marks, sort_marks);
}

bool Model::may_fail(Word op) const {
    const auto refuses = [&](const op::Command& run) {
        if ((story.commands[run.command.row()].traits & abi::Command::on_map) != 0) return true;
        const Word first = story.commands[run.command.row()].first_parameter;
        return std::ranges::any_of(run.arguments, [&](const abi::Operand& one) {
            return one.in_slot() && story.refusing_parameters.contains(first + one.parameter());
        });
    };
    const OpKind kind = story.ops[op].kind();
    if (kind == OpKind::command) return refuses(story.read<op::Command>(op));
    if (kind == OpKind::motion) return refuses(story.read<op::Motion>(op).run);
    if (kind == OpKind::with_end) return story.read<op::WithEnd>(op).by.in_slot();
    if (kind == OpKind::put) return story.read<op::Put>(op).whole.kind() == abi::Type::list;
    if (kind == OpKind::format) return may_double(story.read<op::Format>(op).parts.operands);
    if (kind == OpKind::append) return story.read<op::Append>(op).more.in_slot();
    if (kind == OpKind::change) {
        const auto change = story.read<op::Change>(op);
        return change.each.bits() != 0 && change.part.in_slot() && change.whole.kind() == abi::Type::list;
    }
    if (kind == OpKind::pick) {
        const auto pick = story.read<op::Pick>(op);
        return pick.each.bits() == 0 && (pick.items.in_slot() || pick.items.high == 0);
    }
    if (kind == OpKind::apply) {
        const auto func = static_cast<op::Func>(story.read<op::Apply>(op).func.bits());
        return op::can_fail(func) || func == op::Func::replace || func == op::Func::join;
    }
    using enum OpKind;
    // Any other is taken to. A press can lead anywhere, and so can a screen that waits for one.
    constexpr OpKind kHarmless[] = {
        line,          say,           pause,   choice,  ask,   external, popup,   call,     ending, leave,
        call_in_scene, jump,          go_to,   settle,  fork,  join,     spawn,   kill,     wait,   with_begin,
        add_dialog,    switch_dialog, move,    message, plain, compare,  lower,   length,   random, visits,
        recall,        remember,      restart, build,   item,  turn,     deal,    offer,    glue,   pass,
        unmount,       open,          set,     close,   enter, exit,     content, instance, player};
    return kind == mount ? story.read<op::Mount>(op).opens.bits() != 0 : std::ranges::count(kHarmless, kind) == 0;
}

}  // namespace ssf::guide
