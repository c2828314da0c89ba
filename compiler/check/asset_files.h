#pragma once

#include <map>
#include <string_view>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"

namespace ssf::checking {

// Warns, once for each, of the files in use that the player cannot use: the pictures and sounds in `used`, which
// holds the first use of each, what the themes name, the fonts, and each language's versions of all those.
void warn_of_unusable_files(const ast::Story& story, const std::map<std::string_view, Span>& used,
                            Diagnostics& diagnostics);

}  // namespace ssf::checking
