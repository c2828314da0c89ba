#pragma once

// What a game asks of the player around the story: achievements, and the quick menu.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

// The row that a call such as `achievement.grant("early")` names. Nothing unless the name is a literal.
std::optional<std::string> achievement_in(Context& context, const Expr& call);
// Once all else is written.
void write_player(Context& context);

}  // namespace ssf::import::renpy
