#pragma once

#include <string>
#include <vector>

#include "compiler/tools/pack/archive.h"

namespace ssf::pack {

struct Licenses {
    Contents texts;                    // By file name.
    std::string index;                 // For players: each file's package, licence and source.
    std::vector<std::string> unknown;  // Files that no package owns.
};

// The licences of files taken from this system, as Debian's package database has them.
Licenses licenses_of(const Contents& borrowed);

}  // namespace ssf::pack
