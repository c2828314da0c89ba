#pragma once

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// Ren'Py text as SSF literals, with their quotes. With `parted`, a new one starts wherever `{w}` or `{p}` waits for a
// click, and otherwise there is just one.
std::vector<std::string> convert_text(Context& context, std::string_view text, const Line& line, bool parted);

}  // namespace ssf::import::renpy
