#pragma once

// What Ren'Py does before the game starts: `define`, `default` and `init`.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// Whether it takes effect at init time, wherever it stands.
bool is_declaration(const Line& line);

void survey_declarations(Context& context);
// Writes a declaration, or those inside a label.
void write_declarations(Context& context, const Line& line);
// The variables that the game never declares, and the action `init`.
void write_globals(Context& context);

}  // namespace ssf::import::renpy
