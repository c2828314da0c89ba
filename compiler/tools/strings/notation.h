#pragma once

// How a message is written in a PO file: as in the story, with its markup and `${}`.

#include <optional>
#include <string>
#include <string_view>

#include "compiler/base/diagnostics.h"
#include "compiler/ir/ir.h"
#include "compiler/tools/strings/agreement.h"

namespace ssf::strings {

// What stands between the braces for a hole: its source, or `#1` if that holds a string of its own.
std::string hole_name(const ir::Message& message, std::size_t index);

// Most text is the same as a template and in a PO file.
bool is_bare(std::string_view text);
// Whether from_notation() would return the translation as it is.
bool is_own_template(std::string_view translation, const ir::Message& message);

std::string to_notation(std::string_view message_template, const ir::Message& message);

// Returns the template of a translation of `message`, and reports its mistakes inside `span`.
// With no `setting`, it can have no `${if …}` or `${plural(…)}` of its own.
std::string from_notation(std::string_view translation, const ir::Message& message, Span span, Diagnostics& diagnostics,
                          const Setting* setting = nullptr);

// With each run of white space as one space.
std::string on_one_line(std::string_view text);

}  // namespace ssf::strings
