#pragma once

#include <ssf/storage.h>

#include "runtime/sdl/browser.h"

namespace ssf::sdl {

// Each of these is a call to the page: see web/player/player.ts.
std::unique_ptr<Browser> page_browser();
// A folder that the page keeps in the browser's store.
std::shared_ptr<Storage> page_storage();

}  // namespace ssf::sdl
