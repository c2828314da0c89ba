#pragma once

#include <span>
#include <string_view>

namespace ssf::parsing {

struct LibraryFile {
    std::string_view name;
    std::string_view text;
};

// The scripts under stdlib/, by name. The build writes the definition.
std::span<const LibraryFile> library_files();

}  // namespace ssf::parsing
