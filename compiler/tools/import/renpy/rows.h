#pragma once

// A list or a tuple whose items differ in type is a record, with a field for each place.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

bool is_row(const Story& story, const Type& type);
// `hint` is the row that it should be, if it is one.
std::optional<Value> make_row(Context& context, std::vector<Value> items, const Type& hint);
// Null unless `type` is a row, and `place` is a literal that is in range.
Variable* row_field(Story& story, const Type& type, const Expr& place);
// `whole[place]`
Expr item_of(const Expr& whole, std::size_t place);
// `(whole[0], whole[1])`, to be assigned to `count` names.
Expr unpacked(const Expr& whole, std::size_t count);
void write_rows(Context& context);

}  // namespace ssf::import::renpy
