#pragma once

// Keys name statements in saves. They depend on what is written, never on where or on how it is laid out.

#include "compiler/ast/ast.h"
#include "compiler/check/typed.h"

namespace ssf::checking {

// Names an expression by what it says, however it is laid out.
Word source_key(const ast::Expr& expr, Word seed = 0);
Word words_key(std::string_view source, Word seed);

}  // namespace ssf::checking
