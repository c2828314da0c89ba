#include "compiler/check/calls.h"

#include <algorithm>

#include "compiler/check/arguments.h"
#include "compiler/check/commands.h"
#include "compiler/check/declare.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/funcs.h"
#include "compiler/check/keys.h"
#include "compiler/check/lines.h"
#include "compiler/check/old_names.h"
#include "compiler/check/prose.h"
#include "compiler/check/records.h"
#include "compiler/check/screens.h"
#include "compiler/check/variables.h"
#include "runtime/value/hash.h"

namespace ssf::checking {

namespace {

void call_value(Context& context, const Typed& value, Span written, Span span) {
    Types& types = context.world.types;
    const auto arm = [&types, span](Context& body, Word member) {
        if (RunSymbol* action = types.actions[member]) {
            const std::vector<Typed> values = bind_arguments(body, *action, {}, span);
            const Word row = body.world.action(*action);
            add_edge(body, Edge::How::call, row, span);
            body.out.add(op::Call{.action = row, .arguments = {body.out.use_all(values)}});
        }
        return Typed{};
    };
    dispatch(context, "call", convert(context, value, types.named(Named::action), written), written, kWrong, arm,
             words_key(written.text(), 0));
}

// A host may put any member in a record that it gives.
void open_fields(World& world, TypeId type, std::set<TypeId>& seen) {
    if (!is_composite(type) || !seen.insert(type).second) return;
    for (Word at = 0; at < world.types.part_count(type); ++at) {
        open_fields(world, world.types.part(type, at), seen);
        const Word carrier = is_collection(type) ? kNone : field_at(world, type, at).carrier;
        if (carrier != kNone) world.types.carriers.flow(kNone, carrier);
    }
}

Typed call_for_result(Context& context, const Use& use, const ast::Call& call, Span span, bool whole_right_side) {
    const Callee target = context.names.runnable(use, false);
    if (target.symbol == nullptr) return {};
    if (whole_right_side) return call_action(context, target, call.arguments, span, true);
    context.diagnostics.error(
        Kind{"action-in-expression"}, span,
        fmt::format("`{}` is an action, which may pause, so it cannot be part of an expression", use.name),
        fmt::format("write `let result = {}(…)` first, and use `result` here", use.name));
    return {};
}

}  // namespace

std::optional<Typed> run_target(Context& context, const ast::Run& node) {
    if (node.speaker) return lower_expression(context, *node.speaker);
    const Types& types = context.world.types;
    const Use use = use_of(node.target);
    if (!types.has_named() && use.scope.empty()) return {};
    const RunSymbol* own = context.names.peek_runnable(use);
    const TypeId type = context.names.peek_type(use);
    const bool hides = (types.is(type, Named::character) && (own == nullptr || own->character != nullptr)) ||
                       (types.is(type, Named::action) && (own == nullptr || own->is_action()));
    return hides || (own == nullptr && context.names.is_field(use)) ? std::optional(read_value(context, use))
                                                                    : std::nullopt;
}

bool runs_own_name(Context& context, const ast::Builtin& builtin, Span span) {
    const ast::Name name{ast::info_of(builtin.keyword).name, builtin.keyword_span};
    const RunSymbol* own = context.names.peek_runnable({{}, name.text, {}, name.span});
    if (own == nullptr || own->is_func()) return false;
    lower_run(context, {{{}, name}, {}}, span);
    return true;
}

void lower_run(Context& context, const ast::Run& node, Span span) {
    if (node.target.name.text.empty()) return lower_line(context, {}, node.arguments, span);
    const bool may_be_value = node.speaker || !node.target.scope.text.empty() || context.world.types.has_named();
    if (may_be_value) {
        // A load works the speaker out again.
        if (!node.arguments.empty() && (node.speaker || context.names.peek_runnable(use_of(node.target)) == nullptr))
            context.out.start_with_op();
        if (const std::optional<Typed> value = run_target(context, node)) {
            const Span written =
                node.speaker ? node.speaker->span : Span{span.source, span.begin, node.target.name.span.end};
            if (value->wrong()) return check_anyway(context, node.arguments);
            if (node.arguments.empty() && !context.world.types.is(value->type, Named::character))
                return call_value(context, *value, written, span);
            return lower_line(context, {nullptr, *value, written}, node.arguments, span);
        }
    }
    const Callee target = context.names.runnable(use_of(node.target), false);
    if (target.symbol == nullptr) return check_anyway(context, node.arguments);
    if (target.symbol->character != nullptr) return lower_line(context, {target.symbol}, node.arguments, span);
    if (target.symbol->is_action()) return void(call_action(context, target, node.arguments, span));
    if (target.symbol->has_trait("screens")) return lower_mounting(context, *target.symbol, node.arguments, span);
    if (target.symbol->has_trait("player"))
        return void(lower_player_call(context, *target.symbol, node.arguments, span));
    lower_command(context, *target.symbol, bind_arguments(context, *target.symbol, node.arguments, span), span);
}

Typed call_action(Context& context, const Callee& target, Arguments arguments, Span span, bool wants_result) {
    if (is_standard(context.world, *target.symbol)) return refuse_standard(context, *target.symbol, span), Typed{};
    const std::vector<Typed> values = bind_arguments(context, *target.symbol, arguments, span);
    const Word action = context.world.action(*target.symbol, *target.scope);
    add_edge(context, Edge::How::call, action, span).after_goto =
        !context.flow.gotos.empty() && !context.warned_of_goto;
    check_kinds(context, *target.symbol, values, span);
    Word key = key_of(target.symbol->name);
    for (const ast::Argument& argument : arguments) key = source_key(argument.value, key);
    Typed result = wants_result ? context.out.new_slot(target.symbol->result) : Typed{};
    result.carrier = target.symbol->result_carrier;
    context.out.add(
        op::Call{.result = context.out.use(result), .action = action, .arguments = {context.out.use_all(values)}}, key);
    return result;
}

Typed call_func(Context& context, const ast::Call& call, Span span, bool whole_right_side, TypeId hint) {
    const Use use = use_of(*call.callee);
    const Callee target = context.names.runnable(use, true, true);
    if (target.symbol == nullptr) {
        const RunSymbol* action = context.names.peek_runnable(use);
        if (action != nullptr && action->gives_result() && action->is_action())
            return call_for_result(context, use, call, span, whole_right_side);
        Names<TypeSymbol>& types = context.world.types.declared;
        if (const auto type = use.scope.empty() ? types.find(use.name) : types.end();
            type != types.end() && type->second.record != nullptr && !type->second.is_table())
            return lower_record(context, type->second, call, span);
        if (auto value = lower_built_in_func(context, call, span, hint)) return std::move(*value);
        context.names.runnable(use, true);
        check_anyway(context, call.arguments);
        return {};
    }
    RunSymbol& symbol = *target.symbol;
    if (symbol.is(RunSymbol::Role::command)) return lower_player_call(context, symbol, call.arguments, span);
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
    result.carrier = symbol.result_carrier;
    if (external) {
        std::set<TypeId> seen;
        open_fields(context.world, symbol.result, seen);
        context.out.add(op::External{.result = context.out.use(result),
                                     .func = context.world.command(symbol),
                                     .arguments = {context.out.use_all(values)}},
                        key_of(symbol.name));
    } else if (context.action != kNone) {
        // All that a func can do is ask the player, and only in a story with screens.
        if (context.world.has_screens && !context.is_look) {
            const bool acted = context.flow.acted;
            add_edge(context, Edge::How::call, context.world.action(symbol, *target.scope), span);
            context.flow.acted = acted;
        }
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
        return void(call_action(context, {symbol, &context.scope}, {}, span));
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
                                                  target.symbol->name, one.name, context.world.types.a(one.type)),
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
    const ast::Expr& named = builtin.arguments[0].value;
    if (const auto value = place_as_value(context, named, Named::action))
        return call_value(context, *value, named.span, span);
    const Callee target = context.names.action_named(builtin.arguments[0].value);
    if (target.symbol != nullptr) call_action(context, target, {}, span);
}

}  // namespace ssf::checking
