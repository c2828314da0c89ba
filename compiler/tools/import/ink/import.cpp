#include "compiler/tools/import/imported.h"

namespace ssf::import {

Imported from_ink(const std::filesystem::path& /*source*/) { throw std::runtime_error("ink cannot be imported yet"); }

}  // namespace ssf::import
