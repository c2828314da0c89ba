#pragma once

#include <string_view>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"

namespace ssf::parsing {

// Whether a string's text needs no cooking, and has no bracket or brace.
bool is_bare(std::string_view written);

// Decodes the escapes in a run of a string's text, and folds its line breaks.
// The result is a view of the source if nothing changed, and else of a new entry in `file.cooked`.
std::string_view cook(Span written, bool raw, ast::File& file, Diagnostics& diagnostics);

}  // namespace ssf::parsing
