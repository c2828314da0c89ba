#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ssf {

enum class Ease : std::uint8_t { linear, in, out, in_out, back, bounce, elastic };
inline constexpr std::array<std::string_view, 7> kEaseNames = {"linear", "in",     "out",    "in_out",
                                                               "back",   "bounce", "elastic"};

std::optional<Ease> find_ease(std::string_view name);
// Takes 0 to 0 and 1 to 1.
double apply(Ease ease, double t);

}  // namespace ssf
