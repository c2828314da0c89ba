#pragma once

// `tl/` as PO files.

#include "compiler/tools/import/renpy/story.h"
#include "compiler/tools/strings/extract.h"

namespace ssf::import::renpy {

// Gives each line of dialogue the id that Ren'Py does: its label, and 8 hex digits of the MD5 of its code.
void find_ids(Context& context);

// Something to translate, and the line that it was made from.
struct Original {
    const strings::Passage* passage;
    const Line* line;
};

// Writes a PO file for each language that `translate` blocks in these scripts, or the game's own, name.
void write_translations(Context& context, const std::vector<Script>& scripts, std::span<const Original> originals);

}  // namespace ssf::import::renpy
