#include "compiler/check/messages.h"

#include <algorithm>

#include "compiler/check/arguments.h"
#include "compiler/check/declare.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"

namespace ssf::checking {
namespace {

// Every handler of a message is given the same arguments, though one may ignore them all.
RunSymbol& model_handler(World& world, MessageSymbol& message) {
    const auto takes_some = [&](RunSymbol* handler) { return !parameters_of(world, *handler).empty(); };
    const auto found = std::find_if(message.handlers.begin(), message.handlers.end(), takes_some);
    return found != message.handlers.end() ? **found : *message.handlers[0];
}

Word sender_action(Context& context, MessageSymbol& message, const RunSymbol& model) {
    if (message.sender != kNone) return message.sender;
    message.sender = context.world.add_action(fmt::format("send {}", model.name), context.world.top, model.span,
                                              std::string(model.name));
    Context body(context.world, context.world.top, message.sender);
    body.summary.is_send = !model.routine->is_hook;
    body.out.line = model.span.line();
    std::vector<Typed> values;
    for (const ParameterSymbol& parameter : model.parameters) {
        body.out.add_parameter(parameter.name, values.emplace_back(body.out.new_slot(parameter.type)));
    }
    const std::vector<Typed> no_values;
    for (RunSymbol* handler : message.handlers) {
        const Word action = context.world.action(*handler);
        const Word scene = handler->scope->scene;
        add_edge(body, scene == kNone ? Edge::How::call : Edge::How::scene_handler, action, handler->span);
        const std::vector<abi::Operand> arguments = body.out.use_all(handler->parameters.empty() ? no_values : values);
        if (scene == kNone) {
            body.out.add(op::Call{.action = action, .arguments = {arguments}});
        } else {
            body.out.add(op::CallInScene{.scene = scene, .action = action, .arguments = {arguments}});
        }
    }
    finish_action(body);
    return message.sender;
}

}  // namespace

void check_handlers(World& world, std::string_view name, MessageSymbol& message) {
    const RunSymbol& model = model_handler(world, message);
    const auto same = [](const auto& a, const auto& b) {
        return a.type == b.type || a.type == kWrong || b.type == kWrong;
    };
    for (RunSymbol* handler : message.handlers) {
        const auto& own = parameters_of(world, *handler);
        if (own.empty() || std::equal(own.begin(), own.end(), model.parameters.begin(), model.parameters.end(), same))
            continue;
        world.diagnostics
            .error(Kind{"handlers-differ"}, handler->span,
                   fmt::format("the handlers of \"{}\" take different parameters", name),
                   "give them the same types in the same order, or none")
            .notes.push_back({model.span, "the other is here"});
    }
}

void check_hook(World& world, std::string_view name, MessageSymbol& hook) {
    for (RunSymbol* handler : hook.handlers) {
        const auto& parameters = parameters_of(world, *handler);
        if (name != kLineStart && name != kLineEnd) {
            world.diagnostics.error(Kind{"unknown-hook"}, handler->span, fmt::format("there is no hook `{}`", name),
                                    "write `line_start` or `line_end`, or put a message's name in quotes");
        } else if (parameters.size() > 1 || (!parameters.empty() && parameters[0].type != kString)) {
            world.diagnostics.error(Kind{"entry-parameters"}, parameters.back().span,
                                    fmt::format("`{}` takes at most one parameter, a string", name),
                                    fmt::format("write `on {} (who: string)`", name));
        }
    }
}

void run_hook(Context& context, std::string_view name, const Typed& who, Span span) {
    const auto found = context.world.hooks.find(name);
    if (found == context.world.hooks.end()) return;
    const RunSymbol& model = model_handler(context.world, found->second);
    const Word action = sender_action(context, found->second, model);
    const std::vector<Typed> values(model.parameters.size(), who);
    // Where a line may not stand, that has been reported.
    add_edge(context, Edge::How::call, action, span).rules.clear();
    context.out.add(op::Call{.action = action, .arguments = {context.out.use_all(values)}});
}

// send "m" ARGS  =>  a call of one action, which calls each handler of "m"
void lower_send(Context& context, const ast::Builtin& builtin, Span span) {
    const Arguments arguments = builtin.arguments;
    if (!sort_arguments(context, "send", arguments.first(std::min<std::size_t>(arguments.size(), 1)), span, 1, 1))
        return;
    const ast::Expr& named = arguments[0].value;
    const auto name = constant_string(context, named);
    if (!name) return;
    const auto found = context.world.messages.find(use_of(context.world, *name, named.span).spelling());
    if (found == context.world.messages.end()) {
        for (const ast::Argument& argument : arguments.subspan(1)) lower_expression(context, argument.value);
        Nearest nearest(*name);
        context.world.name_errors.consider(nearest, context.world.messages);
        context.diagnostics
            .warning(Kind{"no-handler"}, named.span, fmt::format("nothing handles the message \"{}\"", *name),
                     fmt::format("add `on \"{}\" {{ … }}`", *name))
            .did_you_mean(nearest.best());
        return;
    }
    MessageSymbol& message = found->second;
    context.world.index.note_use(NameIndex::Role::message, found->first, nullptr, message.handlers[0]->span,
                                 named.span);
    if (message.model == nullptr) message.model = &model_handler(context.world, message);
    const std::vector<Typed> values = bind_arguments(context, *message.model, arguments.subspan(1), span);
    const Word action = sender_action(context, message, *message.model);
    add_edge(context, Edge::How::call, action, span);
    context.out.add(op::Call{.action = action, .arguments = {context.out.use_all(values)}},
                    unique_key(context, source_key(named)));
}

}  // namespace ssf::checking
