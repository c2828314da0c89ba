#include "compiler/check/tasks.h"

#include "compiler/check/arguments.h"
#include "compiler/check/expressions.h"
#include "compiler/check/old_names.h"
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
    if (!ambient && context.routine != nullptr && context.routine->is_func())
        note_effect(context, Effect::waits, builtin.keyword_span, "starts a task");
    if (!builtin.body) return;

    const std::string own(context.world.out.str(context.world.out.actions[context.action].name));
    const Word action = context.world.add_action(ambient ? fmt::format("{} spawn {}", own, name.chars) : own + " fork",
                                                 context.scope, span, "");
    inherit_old_names(context.world, action, context.action);
    Context body(context, action, context.out.top);
    body.flow.gotos = context.flow.gotos;
    body.warned_of_goto = true;
    if (!ambient) body.rules = context.rules;
    body.rules.push_back(ambient ? &kSpawnRule : &kForkRule);
    lower_block(body, *builtin.body, context.out.block_key);
    finish_action(body);
    add_edge(context, ambient ? Edge::How::spawn : Edge::How::fork, action, builtin.keyword_span);
    const std::vector<abi::Operand> captured = context.out.use_all(body.names.captured());
    if (ambient)
        return void(
            context.out.add(op::Spawn{.name = context.out.use(name), .action = action, .arguments = {captured}}));
    context.out.add(op::Fork{.action = action, .arguments = {captured}});
    context.flow.gotos = body.flow.gotos;
}

void lower_kill(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& named = builtin.arguments[0].value;
    note_effect(context, Effect::spawns, span, "ends an ambient task");
    const Typed name = expect(context, named, kString);
    if (name.constant()) context.world.tasks.used.emplace_back(name.chars, named.span);
    context.out.add(op::Kill{context.out.use(name)});
}

void lower_join(Context& context, const ast::Builtin&, Span) { context.out.add(op::Join{}); }

void lower_wait(Context& context, const ast::Builtin& builtin, Span span) {
    note_effect(context, Effect::waits, span, "waits");
    const Typed ms = expect(context, builtin.arguments[0].value, kInt);
    context.out.add(op::Wait{context.out.use(ms)});
}

}  // namespace ssf::checking
