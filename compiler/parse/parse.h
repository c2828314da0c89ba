#pragma once

#include <cstddef>
#include <memory>

#include "compiler/ast/ast.h"
#include "compiler/base/diagnostics.h"

namespace ssf {

inline constexpr std::size_t kDeepestNesting = 256;     // Blocks, ( ) and `${}` inside one another.
inline constexpr std::size_t kMostOperators = 1000;     // In one expression.
inline constexpr std::size_t kLargestFile = 256 << 20;  // Bytes.

// Reports every syntax error, at most one a line, and always returns a tree that `check` can read.
// Safe to call from several threads.
std::shared_ptr<const ast::File> parse(std::shared_ptr<const Source> source, Diagnostics& diagnostics);

ast::Manifest parse_manifest(std::shared_ptr<const Source> source, Diagnostics& diagnostics);

}  // namespace ssf
