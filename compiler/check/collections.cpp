#include "compiler/check/collections.h"

#include <fmt/core.h>

#include "compiler/check/arithmetic.h"
#include "compiler/check/constants.h"
#include "compiler/check/expressions.h"

namespace ssf::checking {
namespace {

// Lowers them, and brings them to one type: the hint, if they all fit it.
TypeId lower_alike(Context& context, std::span<const ast::Expr* const> exprs, TypeId hint, std::vector<Typed>& values) {
    World& world = context.world;
    for (const ast::Expr* expr : exprs) values.push_back(lower_expression(context, *expr, hint));
    if (std::ranges::any_of(values, &Typed::wrong)) return kWrong;
    TypeId type = hint;
    if (hint == kWrong || !std::ranges::all_of(values, [&](const Typed& one) { return fits(world, one, hint); })) {
        const Typed* widest = values.data();
        for (const Typed& one : values) widest = common_type(world, *widest, one) == widest->type ? widest : &one;
        type = widest->type;
    }
    for (std::size_t at = 0; at < values.size(); ++at)
        values[at] = convert(context, std::move(values[at]), type, exprs[at]->span);
    return std::ranges::any_of(values, &Typed::wrong) ? kWrong : type;
}

Typed lower_map(Context& context, const ast::List& list, Span span, TypeId hint) {
    Types& types = context.world.types;
    std::array<std::vector<Typed>, 2> sides;
    std::array<TypeId, 2> parts{};
    for (Word side = 0; side < 2; ++side) {
        std::vector<const ast::Expr*> exprs;
        for (std::size_t at = side; at < list.items.size(); at += 2) exprs.push_back(&list.items[at]);
        parts[side] = lower_alike(context, exprs, is_map(hint) ? types.part(hint, side) : kWrong, sides[side]);
    }
    if (parts[0] == kWrong || parts[1] == kWrong) return {};
    const auto less = [](const Typed* a, const Typed* b) { return compare_constants(as_item(*a), as_item(*b)) < 0; };
    std::set<const Typed*, decltype(less)> keys;
    std::vector<Typed> items;
    for (std::size_t at = 0; at < sides[0].size(); ++at) {
        if (sides[0][at].constant() && !keys.insert(&sides[0][at]).second) {
            context.diagnostics.error(Kind{"repeated-key"}, list.items[2 * at].span, "this map already has that key",
                                      "remove one of them");
        }
        items.insert(items.end(), {sides[0][at], sides[1][at]});
    }
    return build(context, types.collection(Type::map, parts, span), items, span);
}

Typed lower_of_kind(Context& context, Type kind, std::span<const ast::Expr* const> exprs, Span span, TypeId item_hint) {
    std::vector<Typed> items;
    const TypeId type = lower_alike(context, exprs, item_hint, items);
    if (type == kWrong) return {};
    return build(context, context.world.types.collection(type == item_hint ? kind : Type::list, {&type, 1}, span),
                 items, span);
}

Typed truth_of(Context& context, const std::function<void(ir::BlockId, ir::BlockId)>& test) {
    Typed result = context.out.new_slot(kBool);
    const ir::BlockId holds = context.out.new_block(), after = context.out.new_block();
    context.out.move(result, bool_constant(false));
    test(holds, after);
    context.out.enter(holds);
    context.out.move(result, bool_constant(true));
    context.out.jump(after);
    context.out.enter(after);
    return result;
}

// x in a..b  =>  a <= x and x <= b
Typed lower_within(Context& context, const ast::Expr& item, const ast::Range& range, Span span) {
    const Typed value = expect(context, item, kInt), first = expect(context, *range.first, kInt),
                last = expect(context, *range.last, kInt);
    if (value.constant() && first.constant() && last.constant())
        return bool_constant(first.bits <= value.bits && value.bits <= last.bits);
    return truth_of(context, [&](ir::BlockId holds, ir::BlockId fails) {
        const ir::BlockId second = context.out.new_block();
        lower_comparison(context, ir::Comparison::greater_equal, value, first, span, second, fails);
        context.out.enter(second);
        lower_comparison(context, ir::Comparison::less_equal, value, last, span, holds, fails);
    });
}

}  // namespace

Typed lower_list(Context& context, const ast::List& list, Span span, TypeId hint) {
    if (list.has_keys) return lower_map(context, list, span, hint);
    if (list.items.empty()) return {is_collection(hint) ? hint : context.world.types.empty_list(), Place::constant};
    std::vector<const ast::Expr*> exprs;
    for (const ast::Expr& item : list.items) exprs.push_back(&item);
    const bool hinted = is_collection(hint) && !is_map(hint);
    return lower_of_kind(context, hinted ? abi::kind_of(hint) : Type::list, exprs, span,
                         hinted ? context.world.types.part(hint) : kWrong);
}

Typed lower_items(Context& context, std::span<const ast::Expr* const> items, Span span, TypeId item_hint) {
    return lower_of_kind(context, Type::list, items, span, item_hint);
}

Typed build(Context& context, TypeId type, std::span<const Typed> items, Span span) {
    if (type == kWrong || std::ranges::any_of(items, &Typed::wrong)) return {};
    if (std::ranges::all_of(items, &Typed::constant)) return constant_of(context.world, type, items, span);
    Typed result = context.out.new_slot(type, items);
    context.out.add(op::Build{.result = context.out.use(result), .items = {context.out.use_all(items)}});
    return result;
}

std::pair<TypeId, TypeId> index_types(Context& context, TypeId whole, Span span) {
    const Types& types = context.world.types;
    if (is_map(whole)) return {types.part(whole), types.part(whole, 1)};
    if (abi::kind_of(whole) == Type::list && !types.is_open(whole)) return {kInt, types.part(whole)};
    if (whole == kWrong) return {};
    context.diagnostics.error(
        Kind{"not-a-collection"}, span,
        fmt::format("this is {}, which `[ ]` cannot look into", types.is_open(whole) ? "empty" : types.a(whole)),
        abi::kind_of(whole) == Type::set ? "test it with `in`, or go over it with `for`"
        : whole == kString               ? "take a part of it with `slice(…)`"
                                         : "only a list or a map can come before `[`");
    return {};
}

Typed lower_index(Context& context, const ast::Index& node, TypeId hint) {
    const bool hinted = hint != kWrong && std::holds_alternative<ast::List>(node.object->node);
    const Typed whole =
        lower_expression(context, *node.object, hinted ? context.world.types.list_of(hint, node.object->span) : kWrong);
    const TypeId key = index_types(context, whole.type, node.object->span).first;
    return key != kWrong ? read_item(context, whole, expect(context, *node.index, key), node.index->span) : Typed{};
}

Typed read_item(Context& context, const Typed& whole, const Typed& key, Span span) {
    if (key.wrong()) return {};
    World& world = context.world;
    const TypeId type = world.types.part(whole.type, is_map(whole.type) ? 1 : 0);
    const std::optional<Typed> zero = is_map(whole.type) ? zero_of(world, type, span) : std::nullopt;
    if (whole.constant() && key.constant()) {
        const std::vector<Typed> items = items_of(world, whole);
        for (std::size_t at = 0; is_map(whole.type) && at < items.size(); at += 2) {
            if (compare_constants(as_item(items[at]), as_item(key)) == 0) return items[at + 1];
        }
        if (zero) return *zero;
        if (!is_map(whole.type) && key.bits >= 0 && key.bits < std::ssize(items))
            return items[static_cast<std::size_t>(key.bits)];
        if (always_fails(context, span, is_map(whole.type) ? "the map has no such key" : "the list has no such index"))
            return {};
    }
    Typed result = context.out.new_slot(type, {&whole, 1});
    context.out.add(op::Item{.result = context.out.use(result),
                             .whole = context.out.use(whole),
                             .key = context.out.use(key),
                             .can_fail = context.out.use(bool_constant(!zero)),
                             .fallback = context.out.use(zero.value_or(Typed{}))});
    return result;
}

Typed item_at(Context& context, const Typed& whole, const Typed& index, TypeId type) {
    Typed result = context.out.new_slot(type, {&whole, 1});
    context.out.add(op::Item{.result = context.out.use(result),
                             .whole = context.out.use(whole),
                             .key = context.out.use(index),
                             .can_fail = context.out.use(bool_constant(false))});
    return result;
}

Typed lower_contains(Context& context, const ast::Contains& node, Span span) {
    if (const auto* range = std::get_if<ast::Range>(&node.collection->node))
        return lower_within(context, *node.item, *range, span);
    Types& types = context.world.types;
    // Whichever side is no literal says what the other must be.
    const bool item_first = std::holds_alternative<ast::List>(node.collection->node);
    Typed item = item_first ? lower_expression(context, *node.item) : Typed{};
    const Typed whole =
        lower_expression(context, *node.collection, item.wrong() ? kWrong : types.list_of(item.type, span));
    if (whole.wrong() || (item_first && item.wrong())) return {};
    if (whole.type != kString && !is_collection(whole.type)) {
        context.diagnostics.error(Kind{"not-a-collection"}, node.collection->span,
                                  fmt::format("this is {}, which `in` cannot look into", types.a(whole.type)),
                                  "a collection, a range or a string goes here");
        return {};
    }
    const TypeId wanted = whole.type == kString ? kString : types.part(whole.type);
    item =
        item_first ? convert(context, std::move(item), wanted, node.item->span) : expect(context, *node.item, wanted);
    return can_compare(context, wanted, span) ? apply(context, op::Func::contains, kBool, {whole, item}) : Typed{};
}

TypeId change_hint(Context& context, TypeId whole, const ast::Expr& part, bool adds) {
    Types& types = context.world.types;
    const TypeId item = types.part(whole);
    const auto* list = std::get_if<ast::List>(&part.node);
    if (is_map(whole) && (adds || (list != nullptr && list->has_keys && !is_map(item)))) return whole;
    return list == nullptr || is_collection(item) ? item : types.list_of(item, part.span);
}

void change(Context& context, const Typed& whole, Typed part, bool adds, Span span) {
    World& world = context.world;
    Types& types = world.types;
    const TypeId item = types.part(whole.type);
    if (part.wrong() || (!adds && !can_compare(context, item, span))) return;
    const bool takes_item = !is_map(whole.type) || !adds;
    const bool each = !takes_item || (is_collection(part.type) && !fits(world, part, item));
    if (!takes_item && !is_collection(part.type)) {
        context.diagnostics.error(Kind{"wrong-type"}, span,
                                  fmt::format("this is {}, but only a map can be added to a map", types.a(part.type)),
                                  "to set one key, write `map[key] = value`");
        return;
    }
    if (!each) {
        part = convert(context, std::move(part), item, span);
    } else if (!takes_item || is_map(part.type)) {
        part = convert(context, std::move(part), whole.type, span);
    } else if (types.part(part.type) != item) {
        part = convert(context, std::move(part), types.list_of(item, span), span);
    }
    if (adds) types.flow(part, whole.carrier);
    context.out.add(op::Change{.whole = context.out.use(whole),
                               .part = context.out.use(part),
                               .adds = context.out.use(bool_constant(adds)),
                               .each = context.out.use(bool_constant(each))});
}

Typed apply(Context& context, op::Func func, TypeId result, std::initializer_list<Typed> arguments) {
    if (result == kWrong || std::ranges::any_of(arguments, &Typed::wrong)) return {};
    Typed value = context.out.new_slot(result, arguments);
    context.out.add(op::Apply{.result = context.out.use(value),
                              .func = context.out.use(int_constant(static_cast<std::int64_t>(func))),
                              .arguments = {context.out.use_all(arguments)}});
    return value;
}

Typed expect_items(Context& context, Typed value, Span span) {
    const Types& types = context.world.types;
    if (value.wrong() || (is_collection(value.type) && !is_map(value.type) && !types.is_open(value.type))) return value;
    if (types.is_open(value.type)) return require_known(context, std::move(value), span);
    context.diagnostics.error(Kind{"wrong-type"}, span,
                              fmt::format("this is {}, but a list or a set is wanted", types.a(value.type)),
                              is_map(value.type) ? "take its `keys(…)` or its `values(…)`" : "write one like [1, 2]");
    return {};
}

bool can_compare(Context& context, TypeId type, Span span) {
    if (!context.world.types.holds_text(type)) return true;
    context.diagnostics.error(Kind{"cannot-compare"}, span,
                              "text cannot be compared, since it changes with the language",
                              "compare a string or an enum instead");
    return false;
}

}  // namespace ssf::checking
