#include "compiler/base/digits.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace ssf {

bool read_digits(std::string_view text, std::int64_t& value) {
    return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
}

// libc++, which a browser and macOS have, reads no floats.
bool read_digits(std::string_view text, double& value) {
    const bool is_zero = text.find_first_of("123456789") >= text.find_first_of("eE");
    return fast_float::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc() &&
           std::isfinite(value) && (value != 0 || is_zero);
}

}  // namespace ssf
