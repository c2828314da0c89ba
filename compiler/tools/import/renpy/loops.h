#pragma once

// Python's `for`, and the menu that is made from a list.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

bool mentions(std::string_view text, std::string_view name);
void write_for(Context& context, const Line& line);
// `place = renpy.display_menu(...)`. It writes nothing when it gives false.
bool assign_from_menu(Context& context, const Expr& place, const Expr& call);

}  // namespace ssf::import::renpy
