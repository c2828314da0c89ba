#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "runtime/match/match.h"

namespace ssf::match {

// Turns a writer's pattern into the one that PCRE2 is given: its literals are normalised as a typed line is, and
// words include combining marks. Refuses Java syntax that PCRE2 would misread, and leaves other mistakes to PCRE2.
std::variant<std::string, PatternError> rewrite(std::string_view regex, Fit fit);

}  // namespace ssf::match
