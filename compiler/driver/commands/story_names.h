#pragma once

// What a new story is called, from the name of its folder.

#include <string>

namespace ssf::driver {

// As a manifest's value: one line, with no `;` to end it. `old_pier` gives `Old pier`.
std::string title_from(const std::string& folder_name);

// It names the folder of the players' saves, which two games called `story` must not share.
std::string new_story_id(const std::string& folder_name);

}  // namespace ssf::driver
