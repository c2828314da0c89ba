#pragma once

#include <ssf/window.h>

#include <string_view>

namespace ssf::sdl {

// As the methods of WindowPlayer.
void enable_developer_tools(Shell& shell, DeveloperHooks hooks);
void show_diagnostics(Shell& shell, std::string_view text);

}  // namespace ssf::sdl
