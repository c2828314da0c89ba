#pragma once

#include <filesystem>
#include <string>

#include "compiler/ir/ir.h"
#include "compiler/tools/pack/archive.h"
#include "compiler/tools/pack/assets.h"

namespace ssf::pack {

struct PackedFonts {
    Contents files;                                     // By file name.
    std::string list;                                   // What goes in kPackedFontList.
    Names unknown_families;                             // Those named that neither the story nor the system has.
    std::string undrawable;                             // Characters that no font has.
    std::set<char32_t> characters;                      // All that the story and its menus show.
    std::map<std::string, std::set<unsigned>> members;  // Of each file, those that are used.
};

// The fonts of this system that the player would pick for the story's text and menus, beyond those among `assets`.
PackedFonts fonts_to_pack(const ir::Story& story, const std::filesystem::path& folder, const Names& assets,
                          const std::filesystem::path& toolchain_fonts);

}  // namespace ssf::pack
