#pragma once

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"

namespace ssf {

// The rows of a table's CSV file. Each cell is read as its column's type says, and `check` does the rest.
std::shared_ptr<const ast::Sheet> parse_sheet(const ast::Record& table, std::shared_ptr<const Source> source,
                                              Diagnostics& diagnostics);

}  // namespace ssf
