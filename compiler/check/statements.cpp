#include "compiler/check/statements.h"

#include <utility>

#include <fmt/core.h>
#include "compiler/base/overloaded.h"
#include "compiler/check/builtins.h"
#include "compiler/check/calls.h"
#include "compiler/check/cases.h"
#include "compiler/check/choices.h"
#include "compiler/check/commands.h"
#include "compiler/check/elements.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/loops.h"
#include "compiler/check/presses.h"
#include "compiler/check/properties.h"
#include "compiler/check/screens.h"
#include "compiler/check/variables.h"
#include "runtime/value/hash.h"

namespace ssf::checking {
namespace {

// if A { X } else if B { Y } else { Z }  =>  each test falls through to the next, and each arm goes to the end
void lower_if(Context& context, const ast::If& node) {
    const Flow before = context.flow;
    Flow after{false, {}};
    const ir::BlockId end = context.out.new_block();
    const Builder::Slots slots = context.out.top;
    Word header = 0;
    for (const ast::Arm& arm : node.arms) {
        const ir::BlockId body = context.out.new_block();
        const ir::BlockId next = context.out.new_block();
        if (arm.condition.span.source != nullptr) context.out.line = arm.condition.span.line();
        context.draw_context = arm.condition.span.begin;
        lower_test(context, arm.condition, body, next);
        context.out.top = slots;
        context.out.enter(body);
        header = source_key(arm.condition);
        lower_block(context, arm.body, header);
        context.out.jump(end);
        merge_flow(after, std::exchange(context.flow, before));
        context.out.enter(next);
    }
    if (node.else_body) lower_block(context, *node.else_body, key_of("else", header));
    context.out.jump(end);
    context.out.enter(end);
    merge_flow(context.flow, after);
}

void lower_statement(Context& context, const ast::Statement& statement) {
    const Span span = statement.span;
    const Builder::Slots slots = context.out.top;
    // Statements come in order and most follow on the next line, which saves a search.
    const Source& source = *span.source;
    const std::uint32_t next = context.out.line + 1;
    const bool on_next =
        next < source.line_count() && span.begin >= source.line_start(next) && span.begin < source.line_start(next + 1);
    context.out.line = on_next ? next : span.line();
    context.draw_context = span.begin;
    if (context.making != Context::Making::story && report_stray_statement(context, statement)) return;
    context.fingerprints.begin_statement(span);
    std::visit(
        Overloaded{
            [](const ast::Invalid&) {},
            [&](const ast::Run& node) { lower_run(context, node, span); },
            [&](const ast::Builtin& node) { lower_builtin(context, node, span); },
            [&](const ast::Let& node) { node.is_view ? lower_view_state(context, node) : lower_let(context, node); },
            [&](const ast::Assign& node) {
                context.making == Context::Making::properties ? lower_property(context, node)
                                                              : lower_assign(context, node, span);
            },
            [&](const ast::Element& node) { lower_element(context, node, span); },
            [&](const ast::If& node) { lower_if(context, node); },
            [&](const ast::While& node) { lower_while(context, *node.loop); },
            [&](const ast::For& node) { lower_for(context, node); },
            [&](const ast::Match& node) { lower_match(context, node, span); },
            [&](const ast::Choice& node) { lower_choice(context, node, span); },
        },
        statement.node);
    context.fingerprints.end_statement(span);
    if (!std::holds_alternative<ast::Let>(statement.node)) context.out.top = slots;
}

}  // namespace

void lower_block(Context& context, const ast::Block& block, Word header) {
    const Builder::Slots slots = context.out.top;
    const Word outer_key = context.out.block_key;
    const std::uint32_t outer_line = context.out.line;
    context.out.block_key = unique_key(context, key_of("block", std::uint64_t{header} << 32U | outer_key));
    const std::size_t outer_locals = context.names.open_block();
    const std::size_t outer_captured = context.captured.size();
    context.fingerprints.open_block(block.span);
    bool warned = !context.flow.reachable;
    for (const ast::Statement& one : block.statements) {
        if (!context.flow.reachable && !warned && !std::holds_alternative<ast::Invalid>(one.node)) {
            context.diagnostics.warning(Kind{"unreachable-code"}, one.span, "this is never reached",
                                        "the story has always left by now; move this up, or remove it");
            warned = true;
        }
        lower_statement(context, one);
    }
    context.fingerprints.close_block(block.span);
    context.names.close_block(outer_locals);
    context.captured.resize(outer_captured);
    context.out.top = slots;
    context.out.block_key = outer_key;
    context.out.line = outer_line;
}

void lower_two_ways(Context& context, const ast::Builtin& builtin, ir::BlockId if_true, ir::BlockId if_false) {
    Word header = 0;
    for (const ast::Argument& argument : builtin.arguments) header = source_key(argument.value, header);
    const Flow before = context.flow;
    const ir::BlockId end = context.out.new_block();
    context.out.enter(if_true);
    if (builtin.body) lower_block(context, *builtin.body, header);
    context.out.jump(end);
    const Flow after = std::exchange(context.flow, before);
    context.out.enter(if_false);
    if (builtin.else_body) lower_block(context, *builtin.else_body, key_of("else", header));
    context.out.jump(end);
    context.out.enter(end);
    merge_flow(context.flow, after);
}

void lower_return(Context& context, const ast::Builtin& builtin, Span span) {
    RunSymbol* routine = context.routine;
    const bool wanted = routine != nullptr && routine->gives_result();
    Typed result;
    if (wanted && !builtin.arguments.empty()) {
        const ast::Expr& expr = builtin.arguments[0].value;
        result = convert(context, right_side(context, expr, routine->result), routine->result, expr.span);
        context.world.types.flow(result, routine->result_carrier);
    } else if (wanted && routine->result != kWrong) {
        context.diagnostics.error(
            Kind{"missing-result"}, span,
            fmt::format("`{}` must give {}", routine->name, context.world.types.a(routine->result)),
            "write it after `return`");
    } else if (!wanted && !builtin.arguments.empty()) {
        context.diagnostics.error(Kind{"extra-argument"}, builtin.arguments[0].value.span,
                                  "nothing here gives a result",
                                  "put a new statement on a new line, or declare a result with `-> TYPE`");
    }
    end_withs(context, 0);
    if (context.making == Context::Making::presses) dismiss(context, std::exchange(result, {}), span);
    context.out.add(op::Leave{context.out.use(result)});
    leave_action(context);
}

}  // namespace ssf::checking
