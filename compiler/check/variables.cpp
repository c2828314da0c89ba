#include "compiler/check/variables.h"

#include "compiler/check/arithmetic.h"
#include "compiler/check/calls.h"
#include "compiler/check/collections.h"
#include "compiler/check/dispatch.h"
#include "compiler/check/expressions.h"
#include "compiler/check/old_names.h"
#include "compiler/check/presses.h"
#include "compiler/check/records.h"

namespace ssf::checking {
namespace {

// One `[index]` or `.field` of an assignment's left side.
struct PlaceStep {
    const ast::Expr* index = nullptr;
    ast::Name field{};
    Word number = kNone;                 // The field's.
    TypeId key = kWrong, type = kWrong;  // Of the index, and of what the step leads to.
};

// Returns the variable.
Use split_place(Context& context, const ast::Assign& node, std::vector<PlaceStep>& steps) {
    for (const ast::Expr* part = node.place.get(); part != nullptr;) {
        const auto* index = std::get_if<ast::Index>(&part->node);
        const auto* member = std::get_if<ast::Member>(&part->node);
        if (index != nullptr) steps.push_back({index->index.get()});
        if (member != nullptr) steps.push_back({nullptr, *member->name});
        part = index != nullptr ? index->object.get() : member != nullptr ? member->object.get() : nullptr;
    }
    Use use = use_of(node.target);
    if (context.names.is_field(use)) {
        steps.push_back({nullptr, node.target.name});
        use = {{}, use.scope, {}, use.scope_span};
    }
    std::ranges::reverse(steps);
    return use;
}

// Returns the type of the whole place.
TypeId type_steps(Context& context, TypeId type, std::span<PlaceStep> steps, Span span) {
    World& world = context.world;
    for (PlaceStep& step : steps) {
        if (step.index != nullptr) {
            std::tie(step.key, step.type) =
                index_types(context, type, {span.source, span.begin, step.index->span.begin - 1});
        } else if (step.number = find_field(world, type, step.field); step.number != kNone && !is_scalar(type)) {
            step.type = field_at(world, type, step.number).type;
        } else if (step.number != kNone) {
            context.diagnostics.error(Kind{"assigns-constant"}, step.field.span,
                                      "a table's fields are constants, so they cannot change",
                                      fmt::format("keep what changes in a `map<{}, …>`", world.types.name(type)));
        }
        type = step.type;
    }
    return type;
}

// `value` is as written, and not yet converted.
void update(Context& context, const Typed& target, const ast::Assign& node, Typed value, Span span,
            Builder::Slots kept) {
    const bool adds = node.op == ast::BinaryOp::add;
    if (adds && target.type == kString && value.type == kString) {
        context.out.add(op::Append{.target = context.out.use(target), .more = context.out.use(value)});
    } else if (is_collection(target.type) && (adds || node.op == ast::BinaryOp::subtract)) {
        change(context, target, std::move(value), adds, node.value->span);
    } else {
        if (node.op) value = lower_arithmetic(context, *node.op, target, std::move(value), span);
        context.out.move_last(target, convert(context, std::move(value), target.type, node.value->span), kept);
    }
}

// a[i].f += v  =>  t = a[i]; u = t.f; u += v; t.f = u; a[i] = t
void update_part(Context& context, const Typed& whole, std::span<const PlaceStep> steps, const ast::Assign& node,
                 Typed value, Span span) {
    const PlaceStep& step = steps[0];
    const Typed key = step.index != nullptr ? expect(context, *step.index, step.key) : int_constant(step.number);
    if (key.wrong()) return;
    Typed part;
    if (steps.size() == 1 && !node.op) {
        part = convert(context, std::move(value), step.type, node.value->span);
    } else {
        part = step.index != nullptr ? read_item(context, whole, key, step.index->span)
                                     : read_field(context, whole, step.number, span);
        if (steps.size() > 1) {
            update_part(context, part, steps.subspan(1), node, std::move(value), span);
        } else {
            update(context, part, node, std::move(value), span, context.out.top);
        }
    }
    Types& types = context.world.types;
    types.flow(part, step.index != nullptr ? whole.carrier : field_at(context.world, whole.type, step.number).carrier);
    types.flow(key, whole.carrier);
    context.out.add(
        op::Put{.whole = context.out.use(whole), .key = context.out.use(key), .value = context.out.use(part)});
}

// What a name stands for when it is no variable: all of an enum or a table, a character, a scene or an action.
std::optional<Typed> read_other_name(Context& context, const Use& use, TypeId hint) {
    World& world = context.world;
    const auto type = use.scope.empty() ? world.types.declared.find(use.name) : world.types.declared.end();
    if (type != world.types.declared.end() && abi::kind_of(type->second.id) == Type::enumeration) {
        world.index.note_use(type->second, use.name, use.name_span);
        return all_members(world, type->second, use.name_span);
    }
    // Elsewhere it is more likely a string that lacks its quotes.
    if (hint != kWrong && !world.types.is_named(hint)) return {};
    for (const Named sort : kAllNamed) {
        if (auto value = name_as_value(context, use, sort)) return value;
    }
    return {};
}

}  // namespace

Typed right_side(Context& context, const ast::Expr& expr, TypeId hint) {
    const auto* call = std::get_if<ast::Call>(&expr.node);
    return call != nullptr ? call_func(context, *call, expr.span, true, hint) : lower_expression(context, expr, hint);
}

Typed read_value(Context& context, const Use& use, TypeId hint) {
    for (const Named sort : kAllNamed) {
        if (!context.world.types.is(hint, sort) || context.names.peek_type(use) == hint) continue;
        if (auto value = name_as_value(context, use, sort)) return *std::move(value);
    }
    if (!context.names.is_value(use)) {
        if (context.names.is_field(use))
            return read_field(context, read_value(context, {{}, use.scope, {}, use.scope_span}),
                              {use.name, use.name_span});
        if (auto value = read_other_name(context, use, hint)) return *std::move(value);
    }
    Word persistent = kNone;
    Typed value = context.names.named_value(use, persistent);
    if (persistent != kNone) context.out.add(op::Recall{persistent});
    return value;
}

Typed hidden_variable(Context& context, std::string_view what, Word key, const Typed& start) {
    World& world = context.world;
    const abi::Action owner = world.out.actions[context.action];
    const std::string suffix = fmt::format(" {} {:08x}", what, unique_key(context, key_of(what, key)));
    const Word slot = world.add_variable(abi::Variable::hidden, std::string(world.out.str(owner.name)) + suffix,
                                         context.scope, start);
    world.out.variables.back().was = derived_old_names(world, owner.was, "", suffix);
    return {start.type, Place::variable, slot};
}

Typed writable(Context& context, const Use& use, bool also_read, Word& persistent) {
    Typed target = context.names.named_value(use, persistent);
    if (target.constant()) {
        context.diagnostics.error(Kind{"assigns-constant"}, use.name_span,
                                  fmt::format("`{}` is a constant, so it cannot change", use.spelling()),
                                  "declare it with `var` instead");
        return {};
    }
    if (context.names.is_loop_variable(use)) {
        context.diagnostics.error(Kind{"assigns-constant"}, use.name_span,
                                  fmt::format("`{}` is the loop's own copy, so it cannot change", use.name),
                                  "change the collection itself, or copy this with `let`");
        return {};
    }
    if (target.place == Place::variable)
        note_effect(context, persistent != kNone ? Effect::remembers : Effect::writes, use.name_span, "writes",
                    use.spelling());
    if (also_read && persistent != kNone) context.out.add(op::Recall{persistent});
    if (target.place == Place::local) persistent = view_written(context, target, use);
    return target;
}

void wrote(Context& context, Word persistent) {
    if (persistent == kNone) return;
    if (context.world.out.variables[persistent].role == abi::Variable::view) return keep_view(context, persistent);
    context.out.add(op::Remember{persistent});
}

void lower_let(Context& context, const ast::Let& node) {
    const Builder::Slots slots = context.out.top;
    const TypeId declared = node.type ? context.world.types.resolve(*node.type) : kWrong;
    Typed value;
    if (node.value) {
        value = convert(context, right_side(context, *node.value, declared), declared, node.value->span);
        if (!node.type) value = require_known(context, std::move(value), node.value->span);
    }
    context.out.top = slots;
    const Typed slot = context.out.new_slot(node.type ? declared : value.type, {&value, 1});
    if (value.place != Place::local || value.bits != slot.bits) context.out.move_last(slot, value, slots);
    context.out.add_local(node.name.text, slot, value);
    context.names.declare_local(node.name, slot, Resolver::Sort::let);
}

void lower_assign(Context& context, const ast::Assign& node, Span span) {
    const Builder::Slots slots = context.out.top;
    Word persistent = kNone;
    std::vector<PlaceStep> steps;
    const Use use = split_place(context, node, steps);
    const Typed target = writable(context, use, node.op.has_value() || !steps.empty(), persistent);
    const TypeId type = type_steps(context, target.type, steps, span);
    if (!node.value) return;
    const bool changes = node.op && is_collection(type);
    Typed value = right_side(context, *node.value,
                             changes ? change_hint(context, type, *node.value, node.op == ast::BinaryOp::add) : type);
    if (type == kWrong) return;
    if (steps.empty()) {
        update(context, target, node, std::move(value), span, slots);
    } else {
        update_part(context, target, steps, node, std::move(value), span);
    }
    wrote(context, persistent);
}

}  // namespace ssf::checking
