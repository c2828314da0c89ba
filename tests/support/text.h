#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ssf::testing {

inline std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (; times > 0; --times) all += text;
    return all;
}

}  // namespace ssf::testing
