#pragma once

// The built-in funcs: those of numbers and of the story's state, and the way to all the rest.

#include "compiler/check/context.h"

namespace ssf::checking {

// Nothing if no built-in func has that name.
std::optional<Typed> lower_built_in_func(Context& context, const ast::Call& call, Span span, TypeId hint);

// The count of an action's runs, if the story asks for it anywhere; else a wrong value.
Typed visits_of(World& world, RunSymbol& action);

}  // namespace ssf::checking
