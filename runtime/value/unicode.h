#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ssf {

bool is_utf8(std::string_view text);

// These take valid UTF-8.

// Removes the first character from `text`, and returns it.
char32_t take_character(std::string_view& text);
std::size_t count_characters(std::string_view text);
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
// With its first letter in title case.
std::string capitalized(std::string_view text);
std::string to_nfc(std::string_view text);
std::string to_nfkc(std::string_view text);
// -1, 0 or 1, by the characters of each in NFC: an `é` is the same as an `e` and an accent.
int compare_composed(std::string_view left, std::string_view right);
std::string_view trim(std::string_view text);
// As find(), in time that does not grow with the product of their sizes.
std::size_t find_bytes(std::string_view text, std::string_view part);
// The value of a decimal digit of any script, or -1.
int digit_value(char32_t character);

}  // namespace ssf
