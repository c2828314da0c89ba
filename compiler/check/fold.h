#pragma once

// The IR's arithmetic on constants. The test that holds the back ends to its definition holds this too.

#include <cstdint>
#include <optional>

#include "compiler/ir/ir.h"

namespace ssf::checking {

// Each value is a scalar's bits. Nothing where the instruction would fail. It also takes the remainder of floats.
std::optional<std::int64_t> fold(ir::Opcode opcode, bool real, std::int64_t left, std::int64_t right = 0);
bool fold(ir::Comparison comparison, bool real, std::int64_t left, std::int64_t right);

}  // namespace ssf::checking
