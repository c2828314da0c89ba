#pragma once

#include <string>

#include "compiler/base/diagnostics.h"

namespace ssf::driver {

// As `ssfc check --json` prints them.
std::string diagnostics_json(const Diagnostics& diagnostics);

}  // namespace ssf::driver
