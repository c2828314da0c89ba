#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace ssf::pack {

// How many fonts the file holds.
unsigned members_of(const std::filesystem::path& font);

// One of them, with only those characters and the rest of their alphabets. All of the file, if it cannot be cut.
std::string subset_of(const std::filesystem::path& font, unsigned member, const std::set<char32_t>& characters);

}  // namespace ssf::pack
