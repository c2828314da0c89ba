#pragma once

// What the stage shows, where that is not just the game's picture.

#include <map>

#include "runtime/sdl/media/images.h"
#include "runtime/sdl/session.h"
#include "runtime/sdl/theme.h"

namespace ssf::sdl {

// The theme's background, else the first of the opening scene's pictures that would do for one.
Picture title_picture(Session& session, const Theme& theme, Images& images);

// For reduced motion: a sprite stays where it is, and is put in its new place when the story next comes to rest.
class Steadier {
public:
    void hold(Picture& picture, const Session& session);

private:
    std::map<std::string, Sprite> held_;
    std::uint64_t settled_at_ = 0;
};

}  // namespace ssf::sdl
