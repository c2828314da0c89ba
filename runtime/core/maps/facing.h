#pragma once

#include <cstdint>

namespace ssf::core {

// As a sheet's rows are.
enum class Facing : std::uint8_t { down, left, right, up };

}  // namespace ssf::core
