#pragma once

// The shared libraries of a Linux game.

#include <filesystem>
#include <string_view>

#include "compiler/tools/pack/archive.h"

namespace ssf::pack {

// Link a game with this. It looks in lib/, then among the system's libraries, then in lib/fallback/. So it plays on a
// bare system, and yet a newer system's drivers get the X11, Wayland and C++ libraries that they were built for.
// An RPATH, unlike a RUNPATH, also holds for the libraries' own libraries.
inline constexpr std::string_view kSearchPathFlag =
    "-Wl,--disable-new-dtags,-rpath,$ORIGIN/lib:/usr/$LIB:/$LIB:$ORIGIN/lib/fallback";

// Every library but the C library that `ldd` listed, by its place in the release.
Contents libraries_in(std::string_view listing);

// A library with a RUNPATH of its own, such as PulseAudio's, ignores the game's RPATH. This makes it an RPATH.
void inherit_search_path(const std::filesystem::path& library);

}  // namespace ssf::pack
