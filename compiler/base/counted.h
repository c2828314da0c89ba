#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ssf {

// As in "1 save" and "2 saves".
inline std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace ssf
