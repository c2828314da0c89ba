#pragma once

// Whether a save is of this story, whatever patches have done to it.

#include "runtime/core/saves/save_file.h"

namespace ssf::core {

StoryMarks marks_of(const Program& program);
bool is_of_this_story(const Program& program, Names& names, Finder& finder, const SaveFile& file);
bool has_line(const abi::Story& story, Word key);

}  // namespace ssf::core
