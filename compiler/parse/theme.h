#pragma once

#include <memory>

#include "compiler/ast/ast.h"

namespace ssf {

// Finds the strings in a theme.json. It is the player that judges its keys and values.
ast::Theme parse_theme(std::shared_ptr<const Source> source);

}  // namespace ssf
