#pragma once

// How a story's names and text are spelled in C++.

#include <string>
#include <string_view>
#include <unordered_set>

#include "compiler/ir/ir.h"

namespace ssf::emitting {

// Appends any bytes as the inside of a string literal. Text stays readable, but for what a compiler would refuse.
void append_escaped(std::string& out, std::string_view bytes);
// Unlike a hexadecimal escape, it cannot run on into the text after it.
void append_octal(std::string& out, std::string_view bytes);
// A whole literal. It is also safe in a comment.
std::string literal(std::string_view bytes);

// `scene.name`, or `name` at top level.
std::string qualified(const ir::Story& story, abi::Word scene, abi::Str name);

// Gives out the identifiers of one C++ scope. Names that cpp_name() spells alike are told apart by a number.
class Identifiers {
public:
    std::string add(std::string_view name);

private:
    std::unordered_set<std::string> taken_;
};

}  // namespace ssf::emitting
