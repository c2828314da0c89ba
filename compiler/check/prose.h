#pragma once

// Strings, text and lines.

#include "compiler/check/context.h"

namespace ssf::checking {

Typed lower_string(Context& context, const ast::String& string, Span span, bool as_text);
Typed join_parts(Context& context, const std::vector<Typed>& parts, Span span);
void list_message(Context& context, abi::Str text, Span span, const ast::String* string = nullptr);
// Text that a player reads, listed for translators under `role`.
Typed lower_shown(Context& context, const ast::Expr& expr, ir::Message::Role role, Word character = kNone);
// A line's operands, and its key.
std::pair<op::Line, Word> line_parts(Context& context, RunSymbol* character, Arguments arguments, Span span);
void lower_line(Context& context, RunSymbol* character, Arguments arguments, Span span, bool extends = false);
void lower_extend(Context& context, const ast::Builtin& builtin, Span span);
void lower_pause(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
