#pragma once

// Ren'Py's own statements.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// These give whether the end of what they wrote is never reached.
bool write_statements(Context& context, std::span<const Line> block);
bool write_run(Context& context, const Label& label);

}  // namespace ssf::import::renpy
