#pragma once

// From a story's text to something that a Game can play, in this process.

#include <memory>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ssf::testing {

using StoryPointer = std::shared_ptr<const abi::Story>;

// The text is the file `story.ssf`, and its assets may be missing. Errors are thrown as std::runtime_error.
ir::Story check_story(std::string_view text);

// On the back end that `ssfc run` takes.
StoryPointer compile_story(std::string_view text);

// The first part of `built` whose bytes are not those of `story`, or nothing.
std::string_view first_difference(const abi::Story& built, const ir::Story& story);

}  // namespace ssf::testing
