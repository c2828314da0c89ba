#pragma once

// Statements that start with a keyword: SL's twenty operators, and the rest.

#include "compiler/check/context.h"

namespace ssf::checking {

// In the order of ast::Keyword, then the other words that start a statement.
std::span<const std::string_view> keyword_names();
void lower_builtin(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
