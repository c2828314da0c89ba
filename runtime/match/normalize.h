#pragma once

// What makes two spellings of a line the same. Typed lines and a pattern's literals both go through this.

#include <string>
#include <string_view>

namespace ssf::match {

std::string to_nfkc(std::string_view text);
// Writes `ё` as `е`. Both take two bytes, so a place in the result is the same place in `text`.
std::string fold_yo(std::string text);
bool is_white_space(char32_t character);
std::string encode(char32_t character);
// Whether `next` belongs to the same written letter as `previous`, as an accent does.
bool continues_letter(char32_t previous, char32_t next);

}  // namespace ssf::match
