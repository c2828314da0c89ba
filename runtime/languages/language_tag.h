#pragma once

// Which of several languages suits a reader. Codes are in any common spelling: `pt_BR.UTF-8`, `zh-Hant`, `sr@latin`.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// The first of those in the `wanted` language that is nearest to it, by script and then by region.
std::optional<std::size_t> nearest_language(std::string_view wanted, std::span<const std::string_view> offered);

// The languages that the environment asks for, best first, as gettext reads it. Nothing if it sets no locale.
std::optional<std::vector<std::string>> languages_of_environment(
    const std::function<const char*(const char* name)>& variable);

}  // namespace ssf
