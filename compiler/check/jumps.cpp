#include "compiler/check/jumps.h"

#include "compiler/check/arguments.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {

namespace {

void jump_to_action(Context& context, const Callee& target, Span span) {
    const std::vector<Typed> values = bind_arguments(context, *target.symbol, {}, span);
    const Word action = context.world.action(*target.symbol, *target.scope);
    if (target.scope->scene == kNone) add_edge(context, Edge::How::later, action, span);
    context.out.add(
        op::Jump{.scene = target.scope->scene, .action = action, .arguments = {context.out.use_all(values)}});
}

// Nothing goes on after it, so for `none` the action just ends.
void jump_to_value(Context& context, const Typed& value, Span written, Span span) {
    Types& types = context.world.types;
    const bool to_action = types.is(value.type, Named::action);
    const auto arm = [&types, to_action, span](Context& body, Word member) {
        if (to_action && member == 0) return Typed{};
        note_effect(body, Effect::leaves, span, "jumps");
        if (to_action) jump_to_action(body, {types.actions[member], types.actions[member]->scope}, span);
        if (!to_action) body.out.add(op::Jump{.scene = member});
        body.out.leave();
        return Typed{};
    };
    dispatch(context, "jump", to_action ? value : convert(context, value, types.named(Named::scene), written), written,
             kWrong, arm);
    context.out.add(op::Leave{});
    leave_action(context);
}

}  // namespace

void lower_jump(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Expr& where = builtin.arguments[0].value;
    note_effect(context, Effect::leaves, span, "jumps");
    for (const Named sort : {Named::scene, Named::action}) {
        if (const auto value = place_as_value(context, where, sort))
            return jump_to_value(context, *value, where.span, span);
    }
    const auto use = context.names.name_in(where, "a scene or an action");
    Callee target = use ? context.names.runnable(*use, false, true) : Callee{};
    if (target.symbol != nullptr && !target.symbol->is_action()) target = {};
    // Only an action of this scene hides a scene of the same name.
    const bool is_scene = use && use->scope.empty() && context.world.scene_names.contains(use->name);
    if (is_scene && (target.scope != &context.scope || context.scope.scene == kNone)) {
        context.out.add(op::Jump{.scene = context.world.scene(use->name, use->name_span)->scene});
    } else if (target.symbol != nullptr) {
        jump_to_action(context, target, span);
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
    if (const auto value = place_as_value(context, where, Named::scene)) {
        const Typed scene = convert(context, *value, context.world.types.named(Named::scene), where.span);
        dispatch(context, "goto", scene, where.span, kWrong, [span](Context& body, Word member) {
            note_effect(body, Effect::queues, span, "moves the story");
            body.out.add(op::GoTo{member});
            return Typed{};
        });
        return;
    }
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
