#pragma once

#include "compiler/driver/compile.h"

namespace ssf::driver {

// Serves the story's release for the web on loopback, until the program is stopped. Port 0 is any that is free.
int serve_story(const StoryOptions& story, int port);

}  // namespace ssf::driver
