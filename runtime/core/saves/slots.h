#pragma once

// A slot's name and its file's. Any name gives a plain file name that every system takes.

#include <optional>
#include <string>
#include <string_view>

namespace ssf::core {

// Throws SaveError for a name that is empty, too long or not UTF-8.
std::string slot_file(std::string_view slot);
// Nothing if it is not a save's file.
std::optional<std::string> slot_of_file(std::string_view file);

}  // namespace ssf::core
