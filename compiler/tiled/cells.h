#pragma once

#include <cstdint>
#include <vector>

#include "compiler/tiled/element.h"

namespace ssf::tiled {

// The `count` numbers in a layer's `data`, in whichever encoding. It never unpacks more than that.
std::vector<std::uint32_t> decode_cells(const Element& data, std::size_t count);

}  // namespace ssf::tiled
