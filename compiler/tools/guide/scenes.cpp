#include "compiler/tools/guide/scenes.h"

#include <utility>

namespace ssf::guide {
namespace {

void start(Ledger& ledger, Path path, Word action, std::span<const abi::Operand> arguments = {}, Word init = kNone) {
    path.ranges.resize(ledger.sum_cell() + 1);
    push_frame(ledger, path, ledger.frame_for(kNone, action, kNone, init), arguments);
    ledger.reach(path.at, path.ranges, path.term, Term::Kind::lapse);
}

void count_visit(const Model& model, Path& path, Word scene) {
    path.at.scene = scene;
    const Range one = Range::of(1, 1);
    path.set(model.of_visits[scene], compute(ir::Opcode::add, false, path.get(model.of_visits[scene], one), one));
}

void enter(Ledger& ledger, Path path, Word scene) {
    const Model& model = ledger.model;
    const abi::Scene& row = model.story.scenes[scene];
    count_visit(model, path, scene);
    path.at.come_is_due = row.come != kNone ? 1 : 0;
    const Range has_come = path.get(model.of_has_come[scene], Range::of(1, 1));
    path.set(model.of_has_come[scene], Range::of(1, 1));
    if (has_come.low <= 0) start(ledger, path.under(path.term), row.first_come);
    if (has_come.high >= 1) come_to_rest(ledger, std::move(path));
}

void empty_queue(const Model& model, Path& path) {
    for (const auto& [action, cell] : model.of_callback) path.set(cell, Range::of(0, 0));
}

}  // namespace

void push_frame(Ledger& ledger, Path& path, Word frame, std::span<const abi::Operand> arguments) {
    const Frame& added = ledger.frame(frame);
    const ir::Story& story = ledger.model.story;
    const abi::Action& row = story.actions[added.action];
    path.ranges.resize(added.end, Range::of(0, 0));
    for (Word at = 0; at < row.parameter_count; ++at) {
        const abi::Parameter& parameter = story.parameters[row.first_parameter + at];
        if (!abi::is_scalar(parameter.type)) continue;
        const bool given = at < arguments.size() && arguments[at].given();
        path.ranges[added.base + parameter.slot] =
            given ? path.read(arguments[at]) : Range::any(abi::kind_of(parameter.type) != abi::Type::real);
    }
    path.at.frame = frame;
    path.at.block = ledger.model.script.entry[added.action];
    path.at.op = kNone;
}

void start_init(Ledger& ledger, Path path, Word number) {
    const ir::Story& story = ledger.model.story;
    for (; number <= story.scenes.size(); ++number) {
        const Word action = number == 0 ? story.header.init : story.scenes[number - 1].init;
        path.at.scene = number - 1;
        if (action != kNone) return start(ledger, std::move(path), action, {}, number);
    }
    enter(ledger, std::move(path), story.header.start_scene);
}

void come_to_rest(Ledger& ledger, Path path) {
    if (path.at.come_is_due != 0) {
        path.at.come_is_due = 0;
        const Word come = ledger.model.story.scenes[path.at.scene].come;
        return start(ledger, std::move(path), come);
    }
    path.ranges.resize(ledger.sum_cell() + 1);
    path.at.frame = path.at.block = path.at.op = kNone;
    ledger.reach(path.at, path.ranges, path.term, Term::Kind::lapse);
}

void take_jump(Ledger& ledger, Path path, Word op) {
    const auto jump = ledger.model.story.read<op::Jump>(op);
    empty_queue(ledger.model, path);
    path.at.going_to = kNone;
    path.at.come_is_due = 0;
    if (!jump.action.given()) return enter(ledger, std::move(path), jump.scene.row());
    if (jump.scene.given() && jump.scene.row() != path.at.scene) count_visit(ledger.model, path, jump.scene.row());
    start(ledger, std::move(path), jump.action.row(), jump.arguments.operands);
}

Rest leave_rest(Ledger& ledger, Path path) {
    const Model& model = ledger.model;
    const auto also = [&] { return path.under(path.term); };
    for (const Word op : model.asides.jumps) take_jump(ledger, also(), op);
    for (const auto& [action, cell] : model.of_callback) {
        if (path.get(cell, Range::of(0, 1)).high > 0) start(ledger, also(), action);
    }
    empty_queue(model, path);
    const Word going_to = std::exchange(path.at.going_to, kNone);
    for (const Word scene : model.asides.gotos) enter(ledger, also(), scene);
    if (going_to != kNone) return enter(ledger, std::move(path), going_to), Rest{};
    Rest rest{false, true};
    for (const std::vector<Word>* dialogs : {&model.dialogs[path.at.scene], &model.dialogs.back()}) {
        for (const Word dialog : *dialogs) {
            const Range enabled = path.get(model.of_dialog[dialog], Range::of(-1, 1));
            if (enabled.high < 1) continue;
            rest = {true, rest.runs_dry && enabled.low < 1};
            for (const Word action : model.answers[dialog]) start(ledger, also(), action);
        }
    }
    const Word own = model.story.scenes[path.at.scene].unmatched;
    const Word unmatched = own != kNone ? own : model.story.header.unmatched;
    if (rest.prompts && unmatched != kNone) start(ledger, also(), unmatched);
    return rest;
}

}  // namespace ssf::guide
