#pragma once

// What writers bring from other engines, and their slips.

#include "compiler/check/context.h"

namespace ssf::checking {

// Returns whether the statement was another engine's.
bool report_foreign_use(Context& context, const ast::Builtin& builtin);
// `[name]` and `{name}` put a value in a line elsewhere, and are plain text here.
void warn_of_bare_values(Context& context, const ast::String& written, Span string);
// Before the actions that nothing reaches are lowered.
void warn_of_misspelt_entries(World& world, Scope& scope);

}  // namespace ssf::checking
