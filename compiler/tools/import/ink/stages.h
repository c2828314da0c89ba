#pragma once

// From ink to SSF, in the order that they run. Those that find bad input throw BadInput.

#include <functional>
#include <optional>

#include "compiler/tools/import/ink/story.h"

namespace ssf::import::ink {

// Gives the bytes of a file, by its path from the main file's folder, if there is one.
using Reader = std::function<std::optional<std::string>(const std::string&)>;

void parse(Story& story, const std::string& main_file, const Reader& read);
// Finds what each name means, and what each function may do.
void resolve(Story& story);
void infer_types(Story& story);
// Makes `say`s of text, and gives a label to each place where ways meet.
void join_lines(Story& story);
// Finds where SSF's own lines, choices and calls do just what ink's would.
void follow_paths(Story& story);
// The scripts, by name.
std::map<std::string, std::string> write(Story& story);

// All of the above.
Imported convert(const std::string& main_file, const Reader& read);

}  // namespace ssf::import::ink
