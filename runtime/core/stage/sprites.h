#pragma once

// The commands that change sprites and the camera.

#include "runtime/core/stage/arguments.h"

namespace ssf::core::commands {

void handle(args::sprite given, StageEdit& edit);
void handle(args::text_sprite given, StageEdit& edit);
void handle(args::particles given, StageEdit& edit);
void handle(args::hide given, StageEdit& edit);
void handle(args::clear given, StageEdit& edit);
void handle(args::tween given, StageEdit& edit);
void handle(args::camera given, StageEdit& edit);
void handle(args::set_background given, StageEdit& edit);
void handle(args::show_motion given, StageEdit& edit);
void handle(args::animate given, StageEdit& edit);

// Makes the sprite that shows a map, or gives it another.
void show_map(SpriteEdit& sprites, std::string_view name);

// Throws StoryError if there is none.
Ease ease_named(std::string_view name);

}  // namespace ssf::core::commands
