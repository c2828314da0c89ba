#pragma once

// Lists, sets and maps: their literals and operators.

#include <initializer_list>

#include "compiler/check/context.h"

namespace ssf::checking {

Typed lower_list(Context& context, const ast::List& list, Span span, TypeId hint);
// The same for a list of these.
Typed lower_items(Context& context, std::span<const ast::Expr* const> items, Span span, TypeId item_hint);

// A collection or a record, from values of just the right types.
Typed build(Context& context, TypeId type, std::span<const Typed> items, Span span);

Typed lower_index(Context& context, const ast::Index& node, TypeId hint);
Typed lower_contains(Context& context, const ast::Contains& node, Span span);

// What goes in the `[ ]` of a value of that type, and what comes out. Each is kWrong, having said why, if it has none.
std::pair<TypeId, TypeId> index_types(Context& context, TypeId whole, Span span);
Typed read_item(Context& context, const Typed& whole, const Typed& key, Span span);
// By its place, which is known to be there.
Typed item_at(Context& context, const Typed& whole, const Typed& index, TypeId type);

// How to take the right side of `+=` or `-=`.
TypeId change_hint(Context& context, TypeId whole, const ast::Expr& part, bool adds);
void change(Context& context, const Typed& whole, Typed part, bool adds, Span span);

Typed apply(Context& context, op::Func func, TypeId result, std::initializer_list<Typed> arguments);

// Reports a value that is no list or set, and gives back a wrong one.
Typed expect_items(Context& context, Typed value, Span span);
// Reports a type with text in it.
bool can_compare(Context& context, TypeId type, Span span);

}  // namespace ssf::checking
