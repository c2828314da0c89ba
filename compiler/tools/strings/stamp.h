#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/tools/strings/extract.h"

namespace ssf::strings {

// For each source, what to insert at which offset, so that every spoken line has a `voice=`.
// Narration gets them too, once any of it has one.
using Stamps = std::map<const Source*, std::map<std::uint32_t, std::string>>;
Stamps voice_stamps(const std::vector<Passage>& passages);

}  // namespace ssf::strings
