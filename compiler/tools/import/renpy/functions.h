#pragma once

// The game's own Python functions and classes, as funcs, actions and records.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// Nothing if they are not plain names, each with any default. `source` has its brackets.
std::optional<std::vector<Variable>> read_parameters(Story& story, std::string_view source);

void survey_function(Context& context, const Line& line);
void survey_class(Context& context, const Line& line);

// These stub what cannot be converted, and what nothing uses, since its types are not known.
void write_function(Context& context, Function& function);
void write_class(Context& context, Class& type);

}  // namespace ssf::import::renpy
