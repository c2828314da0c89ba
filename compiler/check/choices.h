#pragma once

// Choices and their options.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_choice(Context& context, const ast::Choice& node, Span span);

// What `version=` says, counted from 0.
Word version_number(Context& context, const ast::Expr& version);

}  // namespace ssf::checking
