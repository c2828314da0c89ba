#pragma once

// Ink trims each line and closes up its blanks as it plays. SSF shows a line as it is, so that is done beforehand.

#include <optional>

#include "compiler/tools/import/ink/story.h"

namespace ssf::import::ink {

// Whatever their conditions, the pieces print more than blanks.
bool has_words(const Block& pieces);
bool starts_with_word(const Block& pieces);
bool only_blanks(const Block& pieces);

// The same pieces, spaced so that every way through them reads as in ink: `a {x:b} c` becomes `a{x: b} c`.
// Nothing, if that depends on more than which branch is taken. With `runs_on`, a word follows them.
std::optional<Block> spaced(Block pieces, bool runs_on);

}  // namespace ssf::import::ink
