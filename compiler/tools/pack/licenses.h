#pragma once

#include <map>
#include <string>

#include "compiler/tools/pack/archive.h"
#include "compiler/tools/pack/assets.h"

namespace ssf::pack {

struct Licenses {
    std::map<std::string, std::string> texts;  // By file name.
    std::string index;                         // For players: each file's package, licence and source.
    Names unknown;                             // Files whose licence was not found.
    Names copyleft;                            // Packages.
};

// The licences of files taken from this system: as Debian's packages have them, or from a LICENSE.txt beside them.
Licenses licenses_of(const Contents& borrowed);

}  // namespace ssf::pack
