#pragma once

// What can be wrong with prose, in a story or in a translation of it.

#include <string_view>

#include "compiler/base/diagnostics.h"
#include "runtime/value/markup.h"

namespace ssf {

// Where `text` first stands in `span`, else all of `span`.
Span narrowed(Span span, std::string_view text);

void report_markup(const MarkupProblem& problem, Span span, Diagnostics& diagnostics);
void report_too_long(Span span, Diagnostics& diagnostics);

}  // namespace ssf
