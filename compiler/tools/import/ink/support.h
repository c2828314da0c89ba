#pragma once

// The actions and funcs that stand in for what SSF lacks. A story gets only those that it uses.

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::import::ink {

std::vector<std::string> support_names();

// The declarations of those names, and of all that they use.
std::string support_for(const std::set<std::string>& names);

}  // namespace ssf::import::ink
