#include "compiler/check/dispatch.h"

#include <fmt/core.h>

#include <numeric>

#include "compiler/check/collections.h"
#include "compiler/check/constants.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/old_names.h"

namespace ssf::checking {
namespace {

using LateBody = std::function<Typed(Context& body, std::span<const Typed> parameters)>;

Typed call_late(Context& context, std::string_view verb, std::vector<Typed> arguments, Span span, TypeId result,
                Word key, LateBody write) {
    World& world = context.world;
    Typed value = result != kWrong ? context.out.new_slot(result) : Typed{};
    if (context.action == kNone) return value;
    const std::string name = fmt::format("{} {} {:08x}", world.out.str(world.out.actions[context.action].name), verb,
                                         words_key(span.text(), 0));
    const Word action = world.add_action(name, context.scope, span, "");
    inherit_old_names(world, action, context.action);
    const bool acted = context.flow.acted;
    add_edge(context, Edge::How::call, action, span).after_goto =
        !context.flow.gotos.empty() && !context.warned_of_goto;
    // One with a result only works that out.
    if (result != kWrong) context.flow.acted = acted;
    context.out.add(
        op::Call{.result = context.out.use(value), .action = action, .arguments = {context.out.use_all(arguments)}},
        key);
    world.late_actions.emplace_back(
        [&world, &scope = context.scope, action, span, arguments = std::move(arguments), write = std::move(write)] {
            Context body(world, scope, action);
            body.out.line = span.line();
            std::vector<Typed> parameters;
            for (const Typed& argument : arguments) {
                body.out.add_parameter("the value",
                                       parameters.emplace_back(body.out.new_slot(argument.type, {&argument, 1})));
            }
            finish_action(body, write(body, parameters));
            // A member that no playthrough brings here is no news to the writer.
            world.out.actions[action].from_library = 1;
        });
    return value;
}

std::vector<Word> possible_members(World& world, const Typed& value) {
    Types& types = world.types;
    if (auto known = types.is_named(value.type) ? types.carriers.members(value.carrier, value.type) : std::nullopt)
        return *std::move(known);
    std::vector<Word> all(types.part_count(value.type));
    std::iota(all.begin(), all.end(), 0);
    if (types.is(value.type, Named::action))
        std::erase_if(all, [&](Word member) { return member > 0 && !types.actions[member]->is_value; });
    return all;
}

}  // namespace

std::optional<Typed> name_as_value(Context& context, const Use& use, Named sort) {
    World& world = context.world;
    if (sort == Named::scene) {
        if (!use.scope.empty() || !world.scene_names.contains(use.name)) return {};
        return Typed{world.types.named(sort), Place::constant, world.scene(use.name, use.name_span)->scene};
    }
    RunSymbol* symbol = context.names.peek_runnable(use);
    if (symbol == nullptr || symbol->scope == &world.library ||
        (sort == Named::action ? !symbol->is_action() : symbol->character == nullptr))
        return {};
    context.names.runnable(use, false, true);
    const TypeId type = world.types.named(sort);
    if (symbol->member == kNone) {
        context.diagnostics.error(Kind{"missing-argument"}, use.name_span,
                                  fmt::format("`{}` needs arguments, so it cannot be a value", symbol->name),
                                  "give its parameters defaults, or name an action that calls it");
        return Typed{};
    }
    if (sort == Named::action && !std::exchange(symbol->is_value, true)) world.action_values.push_back(symbol);
    return Typed{type, Place::constant, symbol->member};
}

std::optional<Typed> place_as_value(Context& context, const ast::Expr& expr, Named hint) {
    Types& types = context.world.types;
    if (const auto* reference = std::get_if<ast::Reference>(&expr.node)) {
        const Use use = use_of(*reference->path);
        const bool is_field = context.names.is_field(use) && context.names.peek_runnable(use) == nullptr;
        const TypeId type = types.has_named() ? context.names.peek_type(use) : kWrong;
        const bool hides =
            types.is(type, hint) || (types.is_named(type) && context.names.peek_runnable(use) == nullptr &&
                                     !context.world.scene_names.contains(use.name));
        return is_field || hides ? std::optional(lower_expression(context, expr)) : std::nullopt;
    }
    const bool computed =
        std::holds_alternative<ast::Index>(expr.node) || std::holds_alternative<ast::Member>(expr.node) ||
        std::holds_alternative<ast::Call>(expr.node) || std::holds_alternative<ast::Conditional>(expr.node);
    return computed ? std::optional(lower_expression(context, expr)) : std::nullopt;
}

Typed dispatch(Context& context, std::string_view verb, const Typed& value, Span span, TypeId result, DispatchArm arm,
               Word key) {
    if (value.wrong()) return {};
    const auto write = [arm = std::move(arm), result](Context& body, std::span<const Typed> parameters) {
        for (const Word member : possible_members(body.world, parameters[0])) {
            const ir::BlockId taken = body.out.new_block(), next = body.out.new_block();
            body.out.branch(ir::Comparison::equal, parameters[0], int_constant(member), taken, next);
            body.out.enter(taken);
            body.out.add(op::Leave{body.out.use(arm(body, member))});
            body.out.leave();
            body.out.enter(next);
        }
        // Only a save, a host or `--set` can bring any other.
        return apply(body, op::Func::stray, result != kWrong ? result : kInt, {parameters[0]});
    };
    return call_late(context, verb, {value}, span, result, key, write);
}

Typed file_by_members(Context& context, TypeId type, std::vector<Typed> values, Span span, FileNamer name) {
    const auto write = [type, span, name = std::move(name)](Context& body, std::span<const Typed> parameters) {
        constexpr std::size_t kMostFiles = 100'000;
        World& world = body.world;
        std::vector<std::vector<Word>> choices;
        std::size_t count = 1;
        for (const Typed& one : parameters)
            count = std::min(count * choices.emplace_back(possible_members(world, one)).size(), kMostFiles + 1);
        if (count > kMostFiles) {
            world.diagnostics.error(Kind{"constant-too-large"}, span,
                                    fmt::format("this could name more than {} files", kMostFiles));
            return Typed{};
        }
        const std::vector<abi::TypePart> parts = [&] {
            std::vector<abi::TypePart> all;
            for (const Typed& one : parameters) all.push_back({0, one.type, 0});
            return all;
        }();
        const TypeId key = world.types.record("", parts, span);
        std::vector<Typed> entries;
        for (std::size_t number = 0; number < count; ++number) {
            std::vector<Word> members;
            std::vector<Typed> fields;
            for (std::size_t at = 0, rest = number; at < choices.size(); rest /= choices[at++].size())
                fields.push_back({parameters[at].type, Place::constant,
                                  members.emplace_back(choices[at][rest % choices[at].size()])});
            entries.push_back(constant_of(world, key, fields, span));
            entries.push_back(convert(body, string_constant(name(members)), type, span));
        }
        const Typed files =
            constant_of(world, world.types.collection(Type::map, std::array{key, type}, span), entries, span);
        return files.wrong() ? files : read_item(body, files, build(body, key, parameters, span), span);
    };
    return call_late(context, "file", std::move(values), span, type, 0, write);
}

void finish_dispatches(World& world) {
    for (; !world.late_actions.empty(); world.late_actions.pop_front()) world.late_actions.front()();
}

}  // namespace ssf::checking
