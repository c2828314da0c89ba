#pragma once

// Records, and tables: enums whose members have constant fields.

#include "compiler/check/context.h"

namespace ssf::checking {

// Those in its block, or in its file.
const std::vector<ast::Row>& rows_of(const World& world, const ast::Record& table);

void declare_record(World& world, const ast::Record& declaration);

// Works a record's type out, if that has not been done.
TypeId type_of(World& world, TypeSymbol& symbol);

// Checks every record and table that nothing has asked for yet.
void settle_records(World& world);

// Buyer(coins=3)
Typed lower_record(Context& context, TypeSymbol& symbol, const ast::Call& call, Span span);

// A list of an enum's members or a table's rows.
Typed all_members(World& world, TypeSymbol& symbol, Span span);

// Its index among the fields of a record or a table; else kNone, having said why.
Word find_field(World& world, TypeId type, const ast::Name& name);
const ParameterSymbol& field_at(World& world, TypeId type, Word index);

Typed read_field(Context& context, const Typed& whole, const ast::Name& name);
Typed read_field(Context& context, const Typed& whole, Word index, Span span);

}  // namespace ssf::checking
