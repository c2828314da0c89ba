#pragma once

// The sorts of string that a story can tell apart.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/facts/facts.h"

namespace ssf::explore {

// What `int()` refuses, though a pattern lets only digits by.
inline constexpr std::string_view kTooManyDigits = "9999999999999999999";

// The same for all strings of one sort.
std::string sort_of(const Interest& interest, const std::string& value);
// Makes `out` a string of every sort. False if it is only of some. `hints` are values that the story holds now.
bool strings_for(const Interest& interest, const std::vector<std::string>& hints, std::vector<std::string>& out);

// Whether it may be compared with a variable, so that hints help.
bool depends_on_state(const Interest& interest);
// False if its sorts are too mixed to list, as when it is read both as a word and as a number.
bool has_one_facet(const Interest& interest);
// Whether the value is of a sort by itself, letter case aside.
bool is_word_of(const Interest& interest, const std::string& value);

// Other ways to type a line, which a pattern takes too and a story can tell apart.
std::set<std::string> respellings(const std::string& line);

}  // namespace ssf::explore
