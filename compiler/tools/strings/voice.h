#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/tools/strings/extract.h"
#include "compiler/tools/strings/translations.h"

namespace ssf::strings {

// For the story's own language, `language` has no code, and the story's assets as its files.

// CSV files by name: one for each character who speaks, and one for narration.
std::map<std::string, std::string> voice_scripts(const ir::Story& story, const std::vector<Passage>& passages,
                                                 const Language& language);

// One `path:line:` row for each line with no `voice=` or no file. Narration counts only if some of it has a `voice=`.
std::string unvoiced_lines(const std::vector<Passage>& passages, const Language& language);

}  // namespace ssf::strings
