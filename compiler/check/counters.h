#pragma once

// SL's counters, which are int variables named by strings.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_counter(Context& context, const ast::Builtin& builtin, Span span);
void lower_if_counter(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
