#pragma once

// A collection or a record as text: `[1, 2]`, `["a": 1]` or `Buyer(coins=3)`. `--set` takes these, and hosts are given
// them. A string needs its quotes only if it holds one of `,:=[]()"`, or has a blank at an end.

#include <ssf/value.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

struct Literal {
    enum class Shape : unsigned char { word, list, map, record };
    Shape shape = Shape::word;
    std::string word{};            // With no quotes; or the record's name.
    std::vector<Literal> items{};  // A map's keys and values in turn, and a record's names and values.
};

// Nothing if it is not well formed.
std::optional<Literal> parse_literal(std::string_view text);

// The number or bool in a word, of the type that `model` has; or else `model`.
Value parse_like(const Value& model, std::string_view word);

void append_quoted(std::string& out, std::string_view string);

}  // namespace ssf
