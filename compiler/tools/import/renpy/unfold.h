#pragma once

// Rewrites that leave one plain statement on each line, before anything else reads a script.

#include "compiler/tools/import/renpy/lines.h"

namespace ssf::import::renpy {

// Parts `if a: b`, `a; b` and `x = renpy.call_screen(...)`. A block of script under one of the game's own statements
// comes out to follow it, so that its words are kept.
void unfold(std::vector<Script>& scripts);

// Whether a line opens a block of Python, at init time or not.
bool opens_python(const Line& line);

// Other text at the same place.
Line part_of(const Line& line, std::string_view text);

}  // namespace ssf::import::renpy
