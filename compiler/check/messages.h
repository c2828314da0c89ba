#pragma once

// `send`, and the handlers that it reaches.

#include "compiler/check/context.h"

namespace ssf::checking {

inline constexpr std::string_view kLineStart = "line_start", kLineEnd = "line_end";

void check_hook(World& world, std::string_view name, MessageSymbol& hook);
// Calls its handlers, if it has any.
void run_hook(Context& context, std::string_view name, const Typed& who, Span span);
void check_handlers(World& world, std::string_view name, MessageSymbol& message);
void lower_send(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
