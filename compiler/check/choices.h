#pragma once

// Choices and their options.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_choice(Context& context, const ast::Choice& node, Span span);

}  // namespace ssf::checking
