#pragma once

#include <ssf/stage.h>

namespace ssf::core {

// Works each sprite's parents and the camera into it, and sorts them from back to front. The camera's scale is its
// zoom, and `aspect` is the screen's width over its height. A child whose parent is not there is left out.
// Each layer's `character` is set to the name of its topmost parent.
std::vector<Picture::Layer> arranged(std::vector<Picture::Layer> layers, const Sprite& camera, double aspect);

}  // namespace ssf::core
