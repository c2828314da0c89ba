#pragma once

// What changes the stage: commands, pop-ups and `with`.

#include "compiler/check/context.h"

namespace ssf::checking {

void lower_command(Context& context, RunSymbol& symbol, std::vector<Typed> values, Span span, Word callback = kNone);
// What the parameters' kinds ask of a story's constant arguments, beyond their types.
void check_kinds(Context& context, const RunSymbol& symbol, const std::vector<Typed>& values, Span span);
void lower_stage_operator(Context& context, const ast::Builtin& builtin, Span span);
void lower_popup(Context& context, const ast::Builtin& builtin, Span span);
void lower_with(Context& context, const ast::Builtin& builtin, Span span);
void check_color(World& world, const Typed& value, Span span);
// Closes every open `with` but the outermost `kept`.
void end_withs(Context& context, std::size_t kept);

}  // namespace ssf::checking
