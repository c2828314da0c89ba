#pragma once

// The elements of a screen, and other screens as its parts.

#include <functional>

#include "compiler/check/context.h"
#include "compiler/check/loops.h"

namespace ssf::checking {

void lower_element(Context& context, const ast::Element& node, Span span);
// Lowers one turn of a `for` among elements.
void in_turn(Context& context, Word key, std::span<const LoopVariable> variables, const std::function<void()>& turn);

}  // namespace ssf::checking
