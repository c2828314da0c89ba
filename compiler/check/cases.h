#pragma once

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_match(Context& context, const ast::Match& node, Span span);

}  // namespace ssf::checking
