#pragma once

// What can only be said once every action has been lowered.

#include "compiler/check/world.h"

namespace ssf::checking {

void warn_of_loose_ends(World& world);
void list_scene_assets(World& world);
void set_story_hash(ir::Story& story);

}  // namespace ssf::checking
