#pragma once

#include <string>

#include "compiler/base/diagnostics.h"
#include "compiler/base/linked_files.h"
#include "compiler/tiled/fault.h"
#include "compiler/tiled/map.h"

namespace ssf::tiled {

// Reads a map in either format, with its tilesets and templates. Warns of what will not look as it does in Tiled.
// Like the next two, it throws a Fault.
Map read_map(const std::string& name, Span use, LinkedFiles& files, Diagnostics& diagnostics);

struct Link {
    std::string name;  // From the story's folder.
    bool exists;
};

// The file that a path leads to from the file of `span`.
Link follow(std::string path, Span span, LinkedFiles& files);

// What a number in a layer or an object stands for. It is not 0.
TileUse tile_numbered(std::uint32_t number, const Numbering& numbering, Span span);

void warn_of_look(Diagnostics& diagnostics, Span span, std::string message);

}  // namespace ssf::tiled
