#pragma once

// Layered characters. Their state is an image that names attributes, so a patch can add or remove any.

#include "runtime/core/machine/program.h"

namespace ssf::core {

// What `image` comes to on a sprite that shows `before`: the same character keeps the attributes left out.
std::string dressed(std::string_view before, std::string_view image);

// The image that a sprite of that name, which shows `before`, is to have. A character's is kept among the stage's looks
// too.
std::string put_on(const Program& program, Stage& stage, std::string_view sprite, std::string_view before,
                   std::string_view image);
// The same, for the expression of a line. It changes the character's sprite only if that is on stage.
void show_face(const Program& program, Stage& stage, Roster& roster, std::string_view character, std::string_view face);

// Empty unless it is a layered character's.
std::vector<Picture::Part> parts_of(const Program& program, const State& state, std::string_view image);
std::string portrait_of(const Program& program, const Stage& stage, const abi::Character& character);

}  // namespace ssf::core
