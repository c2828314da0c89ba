#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace ssf {

// A story's value as a host sees it. An enum member is its name, an image or a sound its path, and
// `text` its plain form. A collection or a record is a string, as <ssf/literal.h> reads it.
// An argument that was left out is std::monostate.
using Value = std::variant<std::monostate, std::int64_t, double, bool, std::string>;

// As `${}` prints it.
std::string to_string(const Value& value);

}  // namespace ssf
