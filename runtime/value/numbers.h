#pragma once

// Numbers to text and back, in no locale; and arithmetic that fails instead of wrapping.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ssf {

void append_int(std::string& out, std::int64_t value);
// The shortest form that reads back the same, never with an exponent.
void append_float(std::string& out, double value);
inline std::string_view bool_text(bool value) { return value ? "on" : "off"; }

// Takes a sign and decimal digits of any script, with blanks around them.
std::optional<std::int64_t> parse_int(std::string_view text);
std::optional<double> parse_float(std::string_view text);
std::optional<bool> parse_bool(std::string_view text);

template <class Number>
int sign_between(Number left, Number right) {
    return left < right ? -1 : left > right ? 1 : 0;
}

std::optional<std::int64_t> truncate(double value);
std::optional<std::int64_t> checked_add(std::int64_t a, std::int64_t b);
std::optional<std::int64_t> checked_subtract(std::int64_t a, std::int64_t b);
std::optional<std::int64_t> checked_multiply(std::int64_t a, std::int64_t b);

}  // namespace ssf
