#include "compiler/check/jumps.h"

#include "compiler/check/arguments.h"
#include "compiler/check/expressions.h"
#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {

void lower_jump(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& where = builtin.arguments[0].value;
    note_effect(context, Effect::leaves, span, "jumps");
    const auto use = context.names.name_in(where, "a scene or an action");
    Callee target = use ? context.names.runnable(*use, false, true) : Callee{};
    if (target.symbol != nullptr && !target.symbol->is_action()) target = {};
    // Only an action of this scene hides a scene of the same name.
    const bool is_scene = use && use->scope.empty() && context.world.scene_names.contains(use->name);
    if (is_scene && (target.scope != &context.scope || context.scope.scene == kNone)) {
        context.out.add(op::Jump{.scene = context.world.scene(use->name, use->name_span)->scene});
    } else if (target.symbol != nullptr) {
        const std::vector<Typed> values = bind_arguments(context, *target.symbol, {}, span);
        const Word action = context.world.action(*target.symbol, *target.scope);
        if (target.scope->scene == kNone) add_edge(context, Edge::How::later, action, span);
        context.out.add(
            op::Jump{.scene = target.scope->scene, .action = action, .arguments = {context.out.use_all(values)}});
    } else {
        if (use && !use->scope.empty()) context.names.action_named(where);
        if (use && use->scope.empty()) context.names.report_unknown_place(*use);
        context.out.add(op::Leave{});
    }
    leave_action(context);
}

void lower_goto(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& where = builtin.arguments[0].value;
    note_effect(context, Effect::queues, span, "moves the story");
    Scope* scene = context.names.scene_named(where);
    if (scene == nullptr) return;
    context.out.add(op::GoTo{scene->scene});
    context.flow.gotos = {scene};
}

void lower_ending(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& named = builtin.arguments[0].value;
    note_effect(context, Effect::leaves, span, "ends the story");
    const auto name = constant_string(context, named);
    const std::string normal = to_nfc(name.value_or(""));
    if (name) context.world.add_ending(normal, named.span);
    context.out.add(op::Ending{context.out.use(string_constant(normal))}, key_of(normal));
    leave_action(context);
}

}  // namespace ssf::checking
