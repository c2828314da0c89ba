// From the IR's actions and logic to steps.

#include "compiler/tools/analyze/flow.h"

#include "compiler/base/overloaded.h"
#include "compiler/tools/analyze/op_rules.h"

namespace ssf::analysis {
namespace {

Step::Rule rule_of(ir::Opcode opcode) {
    switch (opcode) {
        case ir::Opcode::copy:
            return Step::Rule::copy;
        case ir::Opcode::to_float:
            return Step::Rule::convert;
        case ir::Opcode::add:
            return Step::Rule::add;
        case ir::Opcode::subtract:
            return Step::Rule::subtract;
        case ir::Opcode::multiply:
            return Step::Rule::multiply;
        case ir::Opcode::divide:
            return Step::Rule::divide;
        case ir::Opcode::remainder:
            break;
    }
    return Step::Rule::remainder;
}

void trace_instruction(Tracer& tracer, const ir::Instruction& one) {
    const bool from_real = one.real && one.opcode != ir::Opcode::to_float;
    const CellId target = tracer.cell(one.target, one.real), left = tracer.cell(one.left, from_real);
    tracer.step(rule_of(one.opcode), target, left, tracer.cell(one.right, from_real)).real = one.real;
}

void trace_run(Tracer& tracer, ir::OpId first, ir::OpId end) {
    const Word base = tracer.story.actions[tracer.action].first_op;
    for (Word op = base + static_cast<Word>(first); op < base + static_cast<Word>(end); ++op) {
        const std::size_t before = tracer.steps->size();
        trace_op(tracer, op);
        if (tracer.steps->size() == before) tracer.steps->emplace_back();
        tracer.steps->back().op = op;
    }
}

void trace_terminator(Tracer& tracer, const ir::Terminator& terminator, std::vector<Word>& next) {
    const auto to = [&](ir::BlockId block) { next.push_back(static_cast<Word>(block)); };
    std::visit(Overloaded{
                   [&](const ir::Jump& jump) { to(jump.target); },
                   [&](const ir::Repeat& repeat) { to(repeat.target); },
                   [&](const ir::Branch& branch) {
                       const CellId left = tracer.cell(branch.left, branch.real);
                       tracer.step(Step::Rule::compare, kNone, left, tracer.cell(branch.right, branch.real)).real =
                           branch.real;
                       to(branch.if_true);
                       to(branch.if_false);
                   },
                   [&](const ir::Run& run) {
                       const auto& after = tracer.story.functions[tracer.action].blocks[static_cast<Word>(run.next)];
                       const auto* branch = std::get_if<ir::Branch>(&after.terminator);
                       tracer.tests_equality = branch != nullptr && ir::tests_equality(branch->comparison);
                       trace_run(tracer, run.first, run.end);
                       to(run.next);
                   },
                   [&](const ir::Finish& finish) { trace_run(tracer, finish.first, finish.end); },
               },
               terminator);
}

void trace_action(Tracer& tracer, Word action) {
    tracer.begin_action(action);
    std::vector<Block>& blocks = tracer.flow.actions.emplace_back();
    if (tracer.story.actions[action].broken != 0) return;
    for (const ir::Block& from : tracer.story.functions[action].blocks) {
        Block& block = blocks.emplace_back();
        tracer.steps = &block.steps;
        for (const ir::Instruction& one : from.instructions) trace_instruction(tracer, one);
        trace_terminator(tracer, from.terminator, block.next);
    }
}

void takes_typed_text(Tracer& tracer, Word action) {
    if (action == kNone) return;
    const abi::Action& row = tracer.story.actions[action];
    for (Word at = 0; at < row.parameter_count; ++at) {
        tracer.flow.cells[tracer.flow.parameters[row.first_parameter + at]].values.any_string = true;
    }
}

}  // namespace

Kind cell_kind(abi::Type kind) {
    switch (kind) {
        case abi::Type::none:
        case abi::Type::integer:
        case abi::Type::real:
        case abi::Type::boolean:
        case abi::Type::enumeration:
            return Kind::scalar;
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
    return Kind::string;
}

Flow trace_flow(const ir::Story& story) {
    Tracer tracer(story);
    for (Word action = 0; action < story.actions.size(); ++action) trace_action(tracer, action);
    for (const abi::Pattern& pattern : story.patterns) takes_typed_text(tracer, pattern.action);
    for (const abi::Scene& scene : story.scenes) takes_typed_text(tracer, scene.unmatched);
    takes_typed_text(tracer, story.header.unmatched);
    return std::move(tracer.flow);
}

}  // namespace ssf::analysis
