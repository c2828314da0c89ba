#pragma once

#include <string>
#include <string_view>

namespace ssf {

// What append_line() does, for the usual short line with no markup and no line break. For any other it does nothing,
// and returns false. It is most of a long transcript's time, and is a file of its own so that it alone is built for
// speed.
bool append_simple_line(std::string& out, std::string_view speaker, std::string_view text);

}  // namespace ssf
