#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "runtime/abi/bytecode.h"

namespace ssf {

// The first rule that a story breaks, as "in `rest`, op 0: an operand is missing". A story that breaks none cannot
// lead the runtime outside a table, the text or a bank of slots, and cannot loop without spending fuel.
// It trusts only the tables' sizes, and its time grows no faster than they do.
std::optional<std::string> find_flaw(const abi::Story& story, std::size_t text_size, const bytecode::Logic& logic);

}  // namespace ssf
