// The built-in funcs of collections. Some take a string too.

#include <fmt/core.h>

#include "compiler/check/collections.h"
#include "compiler/check/constants.h"
#include "compiler/check/expressions.h"
#include "compiler/check/func_call.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

Typed items_argument(Context& context, const FuncCall& call, TypeId hint = kWrong) {
    return expect_items(context, lower_expression(context, call[0], hint), call[0].span);
}

TypeId list_like(Context& context, const Typed& items, Span span) {
    return items.wrong() ? kWrong : context.world.types.list_of(context.world.types.part(items.type), span);
}

// A set's items come as a list.
Typed list_argument(Context& context, const FuncCall& call) {
    Typed items = items_argument(context, call, is_collection(call.hint) ? call.hint : kWrong);
    return abi::kind_of(items.type) == Type::set
               ? apply(context, op::Func::keys, list_like(context, items, call.span), {items})
               : items;
}

Typed items_or_string(Context& context, const FuncCall& call) {
    Typed whole = lower_expression(context, call[0]);
    return is_collection(whole.type) ? expect_items(context, std::move(whole), call[0].span)
                                     : convert(context, std::move(whole), kString, call[0].span);
}

Typed map_part(Context& context, const FuncCall& call, op::Func func) {
    Types& types = context.world.types;
    const Typed whole = lower_expression(context, call[0]);
    if (whole.wrong()) return {};
    if (is_map(whole.type) || (func == op::Func::keys && abi::kind_of(whole.type) == Type::set))
        return apply(context, func, types.list_of(types.part(whole.type, func == op::Func::keys ? 0 : 1), call.span),
                     {whole});
    context.diagnostics.error(Kind{"wrong-type"}, call[0].span,
                              fmt::format("this is {}, but a map is wanted", types.a(whole.type)),
                              "write one like [\"a\": 1]");
    return {};
}

}  // namespace

Typed lower_length(Context& context, const FuncCall& call) {
    Typed result = context.out.new_slot(kInt);
    Typed whole = lower_expression(context, call[0]);
    if (is_collection(whole.type)) {
        return whole.constant()
                   ? int_constant(std::ssize(items_of(context.world, whole)) / (is_map(whole.type) ? 2 : 1))
                   : apply(context, op::Func::count, kInt, {whole});
    }
    whole = convert(context, std::move(whole), kString, call[0].span);
    if (whole.wrong()) return whole;
    if (whole.constant()) return int_constant(static_cast<std::int64_t>(count_characters(whole.chars)));
    context.out.add(op::Length{.result = context.out.use(result), .string = context.out.use(whole)});
    return result;
}

Typed lower_sort(Context& context, const FuncCall& call) {
    const Typed items = items_argument(context, call);
    return can_compare(context, items.type, call.span)
               ? apply(context, op::Func::sort, list_like(context, items, call.span), {items})
               : Typed{};
}

Typed lower_reverse(Context& context, const FuncCall& call) {
    const Typed items = list_argument(context, call);
    return apply(context, op::Func::reverse, items.type, {items});
}

Typed lower_sum(Context& context, const FuncCall& call) {
    Types& types = context.world.types;
    const Typed items = items_argument(context, call);
    if (items.wrong() || is_number(types.part(items.type)))
        return apply(context, op::Func::sum, types.part(items.type), {items});
    context.diagnostics.error(Kind{"wrong-type"}, call[0].span,
                              fmt::format("this is {}, but `sum` adds numbers", types.a(items.type)),
                              "add up what you want in a `for`");
    return {};
}

Typed lower_index_of(Context& context, const FuncCall& call) {
    const Typed whole = items_or_string(context, call);
    if (whole.wrong() || !can_compare(context, whole.type, call.span)) return {};
    const TypeId part = whole.type == kString ? kString : context.world.types.part(whole.type);
    return apply(context, op::Func::index_of, kInt, {whole, expect(context, call[1], part)});
}

Typed lower_insert(Context& context, const FuncCall& call) {
    const Typed items = list_argument(context, call);
    if (items.wrong()) return {};
    return apply(
        context, op::Func::insert, items.type,
        {items, expect(context, call[1], kInt), expect(context, call[2], context.world.types.part(items.type))});
}

Typed lower_remove_at(Context& context, const FuncCall& call) {
    const Typed items = list_argument(context, call);
    return apply(context, op::Func::remove_at, items.type, {items, expect(context, call[1], kInt)});
}

Typed lower_slice(Context& context, const FuncCall& call) {
    const Typed whole = items_or_string(context, call);
    return apply(context, op::Func::slice, whole.type == kString ? kString : list_like(context, whole, call.span),
                 {whole, expect(context, call[1], kInt), expect(context, call[2], kInt)});
}

Typed lower_keys(Context& context, const FuncCall& call) { return map_part(context, call, op::Func::keys); }
Typed lower_values(Context& context, const FuncCall& call) { return map_part(context, call, op::Func::values); }

// In a line the separator is text, since languages differ in it.
Typed lower_join_items(Context& context, const FuncCall& call) {
    Types& types = context.world.types;
    const bool literal = std::holds_alternative<ast::List>(call[0].node);
    const Typed items =
        items_argument(context, call, literal && call.hint == kText ? types.list_of(kText, call.span) : kWrong);
    const TypeId item = types.part(items.type), type = item == kText || call.hint == kText ? kText : kString;
    if (item != kText && !can_print(context, item, call[0].span)) return {};
    return apply(context, op::Func::join, type, {items, expect(context, call[1], type)});
}

}  // namespace ssf::checking
