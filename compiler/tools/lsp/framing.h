#pragma once

// Each message is headers, an empty line and a body.

#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace ssf::lsp {

// Nothing at the end of the input. Throws std::runtime_error if there is no telling where the body ends.
std::optional<std::string> read_message(std::istream& in);
void write_message(std::ostream& out, std::string_view body);

}  // namespace ssf::lsp
