#pragma once

// Lines, and who says them.

#include <utility>

#include "compiler/check/context.h"

namespace ssf::checking {

// A declared character; or a value, which is a character or a name; or neither, for narration.
struct Speaker {
    RunSymbol* character = nullptr;
    Typed value{};
    Span span{};  // Of the value.
};

// A line's operands, and its key. With `glue`, it takes `glue=`, and says what that was.
std::pair<op::Line, Word> line_parts(Context& context, Speaker speaker, Arguments arguments, Span span,
                                     bool* glue = nullptr);
void lower_line(Context& context, const Speaker& speaker, Arguments arguments, Span span);
void lower_extend(Context& context, const ast::Builtin& builtin, Span span);
void lower_pause(Context& context, const ast::Builtin& builtin, Span span);

}  // namespace ssf::checking
