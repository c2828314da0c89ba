#include "compiler/check/variables.h"

#include "compiler/check/arithmetic.h"
#include "compiler/check/calls.h"
#include "compiler/check/expressions.h"

namespace ssf::checking {
namespace {

Typed right_side(Context& context, const ast::Expr& expr, TypeId hint) {
    const auto* call = std::get_if<ast::Call>(&expr.node);
    return call != nullptr ? call_func(context, *call, expr.span, true) : lower_expression(context, expr, hint);
}

}  // namespace

Typed read_value(Context& context, const Use& use) {
    Word persistent = kNone;
    Typed value = context.names.named_value(use, persistent);
    if (persistent != kNone) context.out.add(op::Recall{persistent});
    return value;
}

Typed writable(Context& context, const Use& use, bool also_read, Word& persistent) {
    Typed target = context.names.named_value(use, persistent);
    if (target.constant()) {
        context.diagnostics.error(Kind{"assigns-constant"}, use.name_span,
                                  fmt::format("`{}` is a constant, so it cannot change", use.spelling()),
                                  "declare it with `var` instead");
        return {};
    }
    if (target.place == Place::variable) note_effect(context, Effect::writes, use.name_span, "writes", use.spelling());
    if (also_read && persistent != kNone) context.out.add(op::Recall{persistent});
    return target;
}

void wrote(Context& context, Word persistent) {
    if (persistent != kNone) context.out.add(op::Remember{persistent});
}

void lower_let(Context& context, const ast::Let& node) {
    const Builder::Slots slots = context.out.top;
    const TypeId declared = context.world.type(node.type);
    const Typed value =
        node.value ? convert(context, right_side(context, *node.value, declared), declared, node.value->span) : Typed{};
    context.out.top = slots;
    const Typed slot = context.out.new_slot(node.type.text.empty() ? value.type : declared);
    if (value.place != Place::local || value.bits != slot.bits) context.out.move_last(slot, value, slots);
    context.out.add_local(node.name.text, slot, value);
    context.names.declare_local(node.name, slot, false);
}

void lower_assign(Context& context, const ast::Assign& node, Span span) {
    const Builder::Slots slots = context.out.top;
    Word persistent = kNone;
    const Typed target = writable(context, use_of(node.target), node.op.has_value(), persistent);
    if (!node.value) return;
    Typed value = right_side(context, *node.value, target.type);
    if (target.wrong()) return;
    if (node.op == ast::BinaryOp::add && target.type == kString && value.type == kString) {
        context.out.add(op::Append{.target = context.out.use(target), .more = context.out.use(value)});
    } else {
        if (node.op) value = lower_arithmetic(context, *node.op, target, std::move(value), span);
        context.out.move_last(target, convert(context, std::move(value), target.type, node.value->span), slots);
    }
    wrote(context, persistent);
}

}  // namespace ssf::checking
