#pragma once

#include "runtime/core/saves/save_file.h"

namespace ssf::core::format_1 {

// The archive stands after the save's info.
void read_save(Archive archive, SaveFile& file);
// Its type and how it prints. Of a `text` value, only that it is one.
Stored read_value(Archive& archive);

}  // namespace ssf::core::format_1
