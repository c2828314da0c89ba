#pragma once

// What writers bring from other engines, and how a keyword's statement is written.

#include "compiler/check/context.h"

namespace ssf::checking {

// A hint for a statement with the wrong number of arguments; empty if the keyword has none.
std::string_view usage_of(std::string_view keyword);
// Returns whether the statement was another engine's.
bool report_foreign_use(Context& context, const ast::Builtin& builtin);
// `[name]` and `{name}` put a value in a line elsewhere, and are plain text here.
void warn_of_bare_values(Context& context, Span string);
// Before the actions that nothing reaches are lowered.
void warn_of_misspelt_entries(World& world, Scope& scope);

}  // namespace ssf::checking
