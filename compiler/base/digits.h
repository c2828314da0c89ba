#pragma once

#include <cstdint>
#include <string_view>

namespace ssf {

// These take a number that is known to be well formed. False if it has too many digits.
bool read_digits(std::string_view text, std::int64_t& value);
bool read_digits(std::string_view text, double& value);

}  // namespace ssf
