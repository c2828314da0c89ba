#include "compiler/check/tasks.h"

#include "compiler/check/arguments.h"
#include "compiler/check/expressions.h"
#include "compiler/check/statements.h"

namespace ssf::checking {

// fork { B }  =>  an action of B, which takes the locals that B uses as parameters, and an op that starts it
void lower_task(Context& context, const ast::Builtin& builtin, Span span) {
    const bool ambient = builtin.keyword == ast::Keyword::spawn;
    const auto given = sort_arguments(context, builtin, builtin.keyword_span);
    const Typed name = ambient && given ? expect(context, *(*given)[0], kString) : Typed{};
    if (ambient) note_effect(context, Effect::spawns, builtin.keyword_span, "starts an ambient task");
    if (ambient && name.constant()) context.world.tasks.made.insert(name.chars);
    if (ambient && !name.constant()) context.world.tasks.makes_unknown = true;
    if (!builtin.body) return;

    const std::string own(context.world.out.str(context.world.out.actions[context.action].name));
    const Word action = context.world.add_action(ambient ? fmt::format("{} spawn {}", own, name.chars) : own + " fork",
                                                 context.scope, span, "");
    Context body(context, action, context.out.top);
    body.flow.gotos = context.flow.gotos;
    body.warned_of_goto = true;
    if (!ambient) body.rules = context.rules;
    body.rules.push_back(ambient ? &kSpawnRule : &kForkRule);
    lower_block(body, *builtin.body, context.out.block_key);
    finish_action(body);
    add_edge(context, ambient ? Edge::How::spawn : Edge::How::fork, action, builtin.keyword_span);
    if (ambient) return op_with(context, abi::OpKind::spawn, {name, row(action)}, body.names.captured());
    op_with(context, abi::OpKind::fork, {row(action)}, body.names.captured());
    context.flow.gotos = body.flow.gotos;
}

void lower_kill(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& named = builtin.arguments[0].value;
    note_effect(context, Effect::spawns, span, "ends an ambient task");
    const Typed name = expect(context, named, kString);
    if (name.constant()) context.world.tasks.used.emplace_back(name.chars, named.span);
    context.out.op(abi::OpKind::kill, {name});
}

void lower_join(Context& context, const ast::Builtin&, Span) { context.out.op(abi::OpKind::join, {}); }

void lower_wait(Context& context, const ast::Builtin& builtin, Span span) {
    note_effect(context, Effect::waits, span, "waits");
    context.out.op(abi::OpKind::wait, {expect(context, builtin.arguments[0].value, kInt)});
}

}  // namespace ssf::checking
