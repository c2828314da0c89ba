#pragma once

#include "compiler/driver/compile.h"
#include "runtime/explore/explore.h"

namespace ssf::driver {

// `ssfc saves STORY --from OLD`. Returns the exit status.
int report_patch(StoryOptions story, const std::string& old_path, const explore::Limits& limits);

}  // namespace ssf::driver
