#include "compiler/check/loops.h"

#include <fmt/core.h>

#include "compiler/check/calls.h"
#include "compiler/check/collections.h"
#include "compiler/check/commands.h"
#include "compiler/check/dialogs.h"
#include "compiler/check/elements.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/statements.h"

namespace ssf::checking {
namespace {

using TurnBody = std::function<void(std::span<const LoopVariable>)>;

// Lowers a loop's block. What comes next is the end of a turn.
void lower_turn(Context& context, const ast::Block& block, Word header, ir::BlockId exit, Flow& after) {
    const std::size_t passes = context.passes.size();
    context.loops.push_back({exit, {}, context.withs.size(), std::move(after)});
    lower_block(context, block, header);
    Loop loop = std::move(context.loops.back());
    context.loops.pop_back();
    after = std::move(loop.after);
    if (loop.next) {
        context.out.jump(*loop.next);
        context.out.enter(*loop.next);
        merge_flow(context.flow, loop.at_next);
    }
    if (context.flow.reachable && context.flow.acted && context.passes.size() > passes)
        report_late_pass(context, context.passes.back());
}

Typed hidden_local(Context& context, std::string_view name, const Typed& value, abi::Local::Role role) {
    Typed slot = context.out.new_slot(value.type, {&value, 1});
    context.out.move(slot, value);
    context.out.add_local(name, slot, {}, role);
    return slot;
}

void refuse_second_name(Context& context, const ast::LoopHead& head) {
    if (head.second.text.empty()) return;
    context.diagnostics.error(Kind{"wrong-type"}, head.second.span, "only a map has a key and a value for each turn",
                              "to count along a list, write `for i in 0..length(items) - 1`");
    declare_loop_variable(context, {head.second, {}, false});
}

// It is tested before it is stepped, so that it can end at the largest int.
void go_over_range(Context& context, const ast::LoopHead& head, const ast::Range& range, ir::BlockId exit,
                   const TurnBody& body) {
    Builder& out = context.out;
    const Typed first = expect(context, *range.first, kInt);
    Typed last = expect(context, *range.last, kInt);
    if (!last.constant()) last = hidden_local(context, "for last", last, abi::Local::hidden);
    const LoopVariable variable{head.first, out.new_slot(kInt)};
    out.move(variable.slot, first);
    const ir::BlockId turn = out.new_block(), step = out.new_block();
    out.branch(ir::Comparison::less_equal, variable.slot, last, turn, exit);
    out.enter(turn);
    declare_loop_variable(context, variable);
    refuse_second_name(context, head);
    body({&variable, 1});
    out.branch(ir::Comparison::less, variable.slot, last, step, exit);
    out.enter(step);
    out.compute(ir::Opcode::add, variable.slot, variable.slot, int_constant(1));
    out.repeat(turn, true);
}

void go_over_items(Context& context, const ast::LoopHead& head, ir::BlockId exit, const TurnBody& body) {
    Builder& out = context.out;
    Types& types = context.world.types;
    const Span span = head.over.span;
    Typed over = require_known(context, lower_expression(context, head.over), span), map;
    if (!over.wrong() && !is_collection(over.type)) {
        context.diagnostics.error(Kind{"not-a-collection"}, span,
                                  fmt::format("this is {}, which `for` cannot go over", types.a(over.type)),
                                  over.type == kInt ? "to count, write a range such as `1..6`"
                                                    : "a collection, a range, an enum or a table goes here");
        over = {};
    }
    if (is_map(over.type)) {
        if (!head.second.text.empty()) map = hidden_local(context, "for map", over, abi::Local::hidden);
        over = apply(context, op::Func::keys, types.list_of(types.part(over.type), span), {over});
    }
    const Typed items = hidden_local(context, "for items", over, abi::Local::loop_items);
    const Typed next = hidden_local(context, "for next", int_constant(0), abi::Local::loop_next);
    const ir::BlockId test = out.new_block(), turn = out.new_block();
    out.jump(test);
    out.enter(test);
    out.branch(ir::Comparison::less, next, apply(context, op::Func::count, kInt, {items}), turn, exit);
    out.enter(turn);
    std::vector<LoopVariable> variables = {{head.first, item_at(context, items, next, types.part(items.type))}};
    if (!map.wrong()) variables.push_back({head.second, read_item(context, map, variables[0].slot, span), false});
    out.compute(ir::Opcode::add, next, next, int_constant(1));
    for (const LoopVariable& one : variables) declare_loop_variable(context, one);
    if (map.wrong() && !items.wrong()) refuse_second_name(context, head);
    if (items.wrong() && !head.second.text.empty()) declare_loop_variable(context, {head.second, {}, false});
    body(variables);
    out.repeat(test, true);
}

void go_over(Context& context, const ast::LoopHead& head, ir::BlockId exit, const TurnBody& body) {
    const Builder::Slots slots = context.out.top;
    const std::size_t outer_locals = context.names.open_block();
    if (const auto* range = std::get_if<ast::Range>(&head.over.node)) {
        go_over_range(context, head, *range, exit, body);
    } else {
        go_over_items(context, head, exit, body);
    }
    context.out.enter(exit);
    context.names.close_block(outer_locals);
    context.out.top = slots;
}

bool is_in_loop(Context& context, std::string_view word, Span span) {
    if (!context.loops.empty()) return true;
    context.diagnostics.error(
        Kind{"break-outside-loop"}, span, fmt::format("there is no `while` or `for` here for `{}`", word),
        context.parent != nullptr ? "a task cannot leave a loop that it was started in; `return` ends the task"
                                  : "`return` leaves the action");
    return false;
}

void leave_turn(Context& context, ir::BlockId target, Flow& there) {
    end_withs(context, context.loops.back().withs);
    context.out.jump(target);
    context.out.enter(context.out.new_block());
    merge_flow(there, context.flow);
    context.flow.reachable = false;
}

}  // namespace

// while C { B }  =>  head: if not C goto exit; B; goto head; exit:
void lower_while(Context& context, const ast::Arm& loop) {
    const ir::BlockId head = context.out.new_block();
    const ir::BlockId body = context.out.new_block();
    const ir::BlockId exit = context.out.new_block();
    const Builder::Slots slots = context.out.top;
    context.out.jump(head);
    context.out.enter(head);
    const bool endless = lower_test(context, loop.condition, body, exit).value_or(false);
    context.out.top = slots;
    Flow after = endless ? Flow{false, {}} : context.flow;
    context.out.enter(body);
    lower_turn(context, loop.body, key_of("while", source_key(loop.condition)), exit, after);
    context.out.repeat(head, false);
    context.out.enter(exit);
    if (!endless) merge_flow(after, context.flow);
    context.flow = std::move(after);
}

void lower_for(Context& context, const ast::For& node) {
    const ir::BlockId exit = context.out.new_block();
    Flow after;
    go_over(context, *node.head, exit, [&](std::span<const LoopVariable> variables) {
        after = context.flow;
        const auto turn = [&] { lower_turn(context, node.body, loop_key(*node.head), exit, after); };
        context.making == Context::Making::elements ? in_turn(context, loop_key(*node.head), variables, turn) : turn();
    });
    merge_flow(after, context.flow);
    context.flow = std::move(after);
}

void each_turn(Context& context, const ast::LoopHead& head, const TurnBody& body) {
    go_over(context, head, context.out.new_block(), body);
}

void declare_loop_variable(Context& context, const LoopVariable& variable) {
    // Under a name of its own too, so that a save does not mind what the writer calls it.
    context.out.add_local(variable.names_turn ? "for value" : "for second", variable.slot, {},
                          variable.names_turn ? abi::Local::loop_value : abi::Local::hidden);
    context.names.declare_local(variable.name, variable.slot, Resolver::Sort::loop_variable);
}

Word loop_key(const ast::LoopHead& head) { return key_of("for", source_key(head.over)); }

void lower_break(Context& context, const ast::Builtin&, Span span) {
    if (is_in_loop(context, "break", span)) leave_turn(context, context.loops.back().exit, context.loops.back().after);
}

void lower_continue(Context& context, const ast::Builtin& builtin, Span span) {
    if (runs_own_name(context, builtin, span) || !is_in_loop(context, "continue", span)) return;
    Loop& loop = context.loops.back();
    if (!loop.next) loop.next = context.out.new_block();
    leave_turn(context, *loop.next, loop.at_next);
}

}  // namespace ssf::checking
