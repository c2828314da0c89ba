#include "compiler/tools/analyze/default_rule.h"

namespace ssf::analysis {
namespace {

void trace_edge(Tracer& tracer, op::Edge edge, Word row, std::span<const abi::Operand> arguments) {
    switch (edge) {
        case op::Edge::call:
        case op::Edge::maybe_call:
            tracer.start(row, arguments);
            tracer.step(Step::Rule::inspect, kNone, tracer.result_of(row));
            return;
        case op::Edge::fork:
        case op::Edge::queue:
        case op::Edge::jump:
        case op::Edge::view:
        case op::Edge::press:
            return tracer.start(row, arguments);
        case op::Edge::enter:
            return tracer.lead(Step::Lead::entering, row);
        case op::Edge::none:
        case op::Edge::ambient:
            return;
    }
}

bool can_steer(op::Use use, bool timing_matters) {
    switch (use) {
        case op::Use::read:
        case op::Use::updated:
            return true;
        case op::Use::timed:
            return timing_matters;
        case op::Use::shown:
        case op::Use::written:
        case op::Use::fixed:
        case op::Use::row:
            break;
    }
    return false;
}

}  // namespace

void trace_declared(Tracer& tracer, const DeclaredOperands& operands) {
    for (const auto& [role, operand] : operands.fields) {
        if (can_steer(role.use, tracer.timing_matters)) tracer.inspect(operand);
    }
    for (const auto& [role, operand] : operands.fields) trace_edge(tracer, role.edge, operand.low, operands.arguments);
    for (const auto& [role, operand] : operands.fields) {
        if (!role.writes() || tracer.cell(operand) == kNone) continue;
        tracer.step(Step::Rule::input, tracer.cell(operand), tracer.fixed({-Values::kAny, Values::kAny, {}, true}));
    }
}

}  // namespace ssf::analysis
