#pragma once

// What Windows shows of a game before it runs: its icon, title and version.

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace ssf::pack {

// Names come before numbers, as they must in a program.
using ResourceId = std::variant<std::u16string, std::uint16_t>;

// By type, name and language.
using Resources = std::map<ResourceId, std::map<ResourceId, std::map<ResourceId, std::string>>>;

struct Label {
    std::string_view title, version, file_name;
    std::filesystem::path icon;
};

Resources resources_of(const Label& label);

// What resources_of() gave, as a `.res` file for a linker.
std::string res_file(const Resources& resources);

}  // namespace ssf::pack
