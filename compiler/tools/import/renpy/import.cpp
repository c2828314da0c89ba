#include "compiler/tools/import/imported.h"

namespace ssf::import {

Imported from_renpy(const std::filesystem::path& /*source*/) {
    throw std::runtime_error("Ren'Py cannot be imported yet");
}

}  // namespace ssf::import
