#pragma once

// A release for the web: index.html, and in web/ the parts that it fetches. docs/web.md has the format.

#include "compiler/tools/pack/fonts.h"
#include "compiler/tools/pack/release.h"

namespace ssf::pack {

inline constexpr const char* kSitePage = "index.html";
inline constexpr const char* kSiteFolder = "web";

// `player` holds player.js, player.wasm, page.html, word_lists.dat and perhaps story.image. `icon` is a name in `into`.
// Returns the names of what it wrote there.
Names write_site(const ir::Story& story, const Release& release, const PackedFonts& fonts,
                 const std::filesystem::path& player, const std::string& icon, const std::filesystem::path& into);

}  // namespace ssf::pack
