#pragma once

// What Debian's package database says of this system's files. On another system it says nothing.

#include <map>
#include <string>
#include <string_view>

#include "compiler/tools/pack/archive.h"
#include "compiler/tools/pack/assets.h"

namespace ssf::pack {

struct Package {
    std::string source;     // As `apt-get source` takes it: NAME=VERSION.
    std::string copyright;  // Less what is only about Debian's own packaging, which a game has none of.
    bool copyleft = false;
    Names files;  // Of those asked about.
};

// By name. A package with no copyright file is left out.
std::map<std::string, Package> packages_of(const Contents& files);

}  // namespace ssf::pack
