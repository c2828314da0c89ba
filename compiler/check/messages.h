#pragma once

// `send`, and the handlers that it reaches.

#include "compiler/check/context.h"

namespace ssf::checking {

void check_handlers(World& world, std::string_view name, MessageSymbol& message);
void lower_send(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
