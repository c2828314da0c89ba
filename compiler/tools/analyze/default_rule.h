#pragma once

// The steps of an op that has no rule of its own, from its declaration alone. They never let the explorer take two
// states for one that the op could tell apart: all that it reads matters in full, and what it writes may be anything.

#include "compiler/tools/analyze/tracer.h"

namespace ssf::analysis {

// It cannot follow state that is no operand, but for the parts that every key holds or that no logic can see.
// Nor can it follow a text, which has no cell.
template <class Op>
inline constexpr bool kFitsDefaultRule = Op::kTraits.reads == op::kNothing &&
                                         (Op::kTraits.writes &
                                          ~(op::kQueue | op::kDialogs | op::kStage | op::kTasks | op::kOutside)) == 0 &&
                                         op::count_roles<Op>([](const op::Role& role) {
                                             return (role.use == op::Use::read || role.use == op::Use::updated) &&
                                                    !role.is_argument && (role.kinds & op::kText) != 0;
                                         }) == 0;

struct DeclaredOperands {
    std::vector<std::pair<op::Role, abi::Operand>> fields;
    std::vector<abi::Operand> arguments;
};
void trace_declared(Tracer& tracer, const DeclaredOperands& operands);

template <class Op>
void trace_by_default(Tracer& tracer, const Op& declared) {
    static_assert(kFitsDefaultRule<Op>, "this op needs a rule of its own in op_rules.cpp");
    DeclaredOperands operands;
    op::each_operand(declared, [&](const auto& field) {
        if (field.kRole.is_argument) {
            operands.arguments.push_back(field);
        } else if (field.given()) {
            operands.fields.emplace_back(field.kRole, field);
        }
    });
    trace_declared(tracer, operands);
}

}  // namespace ssf::analysis
