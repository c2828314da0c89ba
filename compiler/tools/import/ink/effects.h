#pragma once

// What working a value out may do besides.

#include <functional>
#include <optional>
#include <string_view>

#include "compiler/tools/import/ink/story.h"

namespace ssf::import::ink {

// Nothing, if ink has no such function.
std::optional<std::size_t> arguments_of_builtin(std::string_view name);

// Every expression in the block, at any depth: operands, and those in strings, tags and options too.
void each_value(const Block& block, const std::function<void(const Expression&, Where)>& visit);

// Sets each function's `prints` and `acts`, and lists each `ref` that a copy cannot stand in for.
void find_effects(Story& story);

// It cannot be an expression of SSF alone, but needs statements before it.
bool acts(const Expression& value);
bool prints(const Expression& value);
// Text, values and conditionals of them, none of which acts.
bool is_plain(const Statement& piece);

inline bool lies_in(const Flow& flow, const Flow& outer) { return &flow == &outer || flow.knot == &outer; }

}  // namespace ssf::import::ink
