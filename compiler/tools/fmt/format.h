#pragma once

#include <string>

#include "compiler/ast/ast.h"

namespace ssf {

// The file's text in the one style. It must have parsed without errors. Only blanks, line breaks and `;` change,
// and none inside a string; the kind of line end is that of its first line.
std::string format(const ast::File& file);

}  // namespace ssf
