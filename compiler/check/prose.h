#pragma once

// Strings and text.

#include "compiler/check/context.h"

namespace ssf::checking {

Typed lower_string(Context& context, const ast::String& string, Span span, bool as_text);
Typed join_parts(Context& context, const std::vector<Typed>& parts, Span span);
// A file's name, whose `${}` may be members of enums.
Typed lower_file_name(Context& context, const ast::String& string, Span span, TypeId type);

// The parts of a message. Its holes are numbered from `first_hole`.
void append_template(Context& context, const ast::String& string, Span span, std::size_t first_hole, std::string& out);
// Each literal gets a message of its own, so that equal lines can be translated apart.
abi::Str add_message(Context& context, const ast::String& string, Span span, std::span<const Typed> holes = {});
Typed lower_hole(Context& context, const ast::Expr& expr, TypeId hint);
Typed fill_message(Context& context, abi::Str message, std::span<const Typed> holes);
// Null unless messages are being listed.
ir::Message* list_message(Context& context, abi::Str text, Span span, std::span<const ast::Expr* const> sources = {},
                          std::span<const Typed> holes = {});

// Text that a player reads, listed for translators under `role`.
Typed lower_shown(Context& context, const ast::Expr& expr, ir::Message::Role role, Word character = kNone);
}  // namespace ssf::checking
