#pragma once

// Reading a property's value, which the compiler does for a constant and the runtime for any.

#include <ssf/style.h>

#include <optional>

namespace ssf {

// `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, `none`, or a theme's colour and perhaps an opacity, as in `accent 20%`.
std::optional<Tint> parse_tint(std::string_view text);

// Gives the setting, whose property is set, a string for its value. False if the string does not suit.
bool read_setting(std::string_view chars, Setting& setting);
// What would suit, such as `a number, or a share such as "50%"`.
std::string expected_of(Property property);

bool is_key_name(std::string_view name);

}  // namespace ssf
