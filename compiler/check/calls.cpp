#include "compiler/check/calls.h"

#include <algorithm>

#include "compiler/check/arguments.h"
#include "compiler/check/commands.h"
#include "compiler/check/declare.h"
#include "compiler/check/funcs.h"
#include "compiler/check/keys.h"
#include "compiler/check/old_names.h"
#include "compiler/check/prose.h"
#include "runtime/value/hash.h"

namespace ssf::checking {

void lower_run(Context& context, const ast::Run& node, Span span) {
    if (node.target.name.text.empty()) return lower_line(context, nullptr, node.arguments, span);
    const Callee target = context.names.runnable(use_of(node.target), false);
    if (target.symbol == nullptr) return check_anyway(context, node.arguments);
    if (target.symbol->character != nullptr) return lower_line(context, target.symbol, node.arguments, span);
    if (target.symbol->is_action()) return call_action(context, target, node.arguments, span);
    lower_command(context, *target.symbol, bind_arguments(context, *target.symbol, node.arguments, span), span);
}

void call_action(Context& context, const Callee& target, Arguments arguments, Span span) {
    const std::vector<Typed> values = bind_arguments(context, *target.symbol, arguments, span);
    const Word action = context.world.action(*target.symbol, *target.scope);
    add_edge(context, Edge::How::call, action, span).after_goto =
        !context.flow.gotos.empty() && !context.warned_of_goto;
    check_kinds(context, *target.symbol, values, span);
    Word key = key_of(target.symbol->name);
    for (const ast::Argument& argument : arguments) key = source_key(argument.value, key);
    context.out.add(op::Call{.action = action, .arguments = {context.out.use_all(values)}}, key);
}

Typed call_func(Context& context, const ast::Call& call, Span span, bool whole_right_side) {
    const Use use = use_of(*call.callee);
    const Callee target = context.names.runnable(use, true, true);
    if (target.symbol == nullptr) {
        if (auto value = lower_built_in_func(context, call, span)) return std::move(*value);
        context.names.runnable(use, true);
        check_anyway(context, call.arguments);
        return {};
    }
    RunSymbol& symbol = *target.symbol;
    const bool external = symbol.is(RunSymbol::Role::extern_func);
    if (external && !whole_right_side) {
        context.diagnostics.error(
            Kind{"extern-in-expression"}, span,
            fmt::format("the story waits for `{}`, so it cannot be part of an expression", symbol.name),
            fmt::format("write `let result = {}(…)` first, and use `result` here", symbol.name));
        return {};
    }
    if (external) {
        note_effect(context, Effect::pauses, span, "waits for", symbol.name);
        context.out.add(op::Settle{});
    }
    const std::vector<Typed> values = bind_arguments(context, symbol, call.arguments, span);
    Typed result = context.out.new_slot(symbol.result);
    if (external) {
        context.out.add(op::External{.result = context.out.use(result),
                                     .func = context.world.command(symbol),
                                     .arguments = {context.out.use_all(values)}},
                        key_of(symbol.name));
    } else if (context.action != kNone) {
        context.out.add(op::Call{.result = context.out.use(result),
                                 .action = context.world.action(symbol, *target.scope),
                                 .arguments = {context.out.use_all(values)}});
    }
    return result;
}

void lower_call_extern(Context& context, const ast::Builtin& builtin, Span span) {
    Scope* scene = context.names.scene_named(builtin.arguments[0].value);
    const auto use = context.names.name_in(builtin.arguments[1].value, "an action");
    if (scene == nullptr || !use) return;
    RunSymbol* symbol = scene->find(&Scope::runs, use->name);
    if (symbol != nullptr && symbol->is_action()) {
        context.world.index.note_use(*symbol, use->name_span);
        return call_action(context, {symbol, &context.scope}, {}, span);
    }
    Nearest nearest(use->name);
    context.world.name_errors.consider(nearest, scene->runs);
    context.world.name_errors.unknown(Kind{"unknown-action"}, use->name_span,
                                      fmt::format("the scene `{}` has no action named `{}`", scene->name, use->name),
                                      nearest);
}

Word with_defaults(Context& context, const Callee& target, std::span<const std::string> given, Span span,
                   std::string_view hint) {
    const Word action = context.world.action(*target.symbol, *target.scope);
    const auto& parameters = parameters_of(context.world, *target.symbol);
    const auto is_given = [&](const ParameterSymbol& one) {
        return std::find(given.begin(), given.end(), one.name) != given.end();
    };
    for (const ParameterSymbol& one : parameters) {
        if (is_given(one) && one.type != kString && one.type != kWrong) {
            context.diagnostics.error(Kind{"capture-type"}, span,
                                      fmt::format("`{}` takes `{}` as {}, but what a player types is a string",
                                                  target.symbol->name, one.name, context.world.a_type(one.type)),
                                      fmt::format("declare `{0}: string`; `int({0})` makes a number of it", one.name));
        } else if (!is_given(one) && !one.fallback && !target.symbol->routine->damaged) {
            context.diagnostics.error(Kind{"missing-argument"}, span,
                                      fmt::format("nothing gives `{}` its `{}`", target.symbol->name, one.name),
                                      fmt::format(fmt::runtime(hint), one.name));
        }
    }
    if (std::all_of(parameters.begin(), parameters.end(), is_given)) return action;
    const std::string name =
        fmt::format("{} with defaults", context.world.out.str(context.world.out.actions[action].name));
    Context body(context.world, *target.scope, context.world.add_action(name, *target.scope, span, ""));
    inherit_old_names(context.world, body.action, action);
    body.out.line = span.line();
    std::vector<Typed> values;
    for (const ParameterSymbol& one : parameters) {
        values.push_back(is_given(one) ? body.out.new_slot(one.type) : one.fallback.value_or(Typed{}));
        if (is_given(one)) body.out.add_parameter(one.name, values.back());
    }
    add_edge(body, Edge::How::call, action, span);
    body.out.add(op::Call{.action = action, .arguments = {body.out.use_all(values)}});
    finish_action(body);
    return body.action;
}

Word callback_action(Context& context, const ast::Expr& expr) {
    if (std::holds_alternative<ast::None>(expr.node)) return kNone;
    const Callee target = context.names.action_named(expr);
    return target.symbol != nullptr ? with_defaults(context, target, {}, expr.span,
                                                    "a callback is run with no arguments; give `{}` a default")
                                    : kNone;
}

void lower_call(Context& context, const ast::Builtin& builtin, Span span) {
    const Callee target = context.names.action_named(builtin.arguments[0].value);
    if (target.symbol != nullptr) call_action(context, target, {}, span);
}

}  // namespace ssf::checking
