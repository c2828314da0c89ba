#pragma once

// What picks one of a message's alternatives as it is shown: a language's rule for plurals, or a translator's test.
// It is written in postfix, with a space after each word, and cannot fail.
//
//   h3, v12   The words in that hole or variable.     n   What `=n` took last.
//   #1.5      A number.                               'hex   A string.
//   + - * / % < <= > >= == != && || ! ?               As in C.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace ssf {

// `read` is given `h` or `v`, and the index.
double evaluate_formula(std::string_view formula, const std::function<std::string(char, std::size_t)>& read);

void append_formula_string(std::string& formula, std::string_view string);

}  // namespace ssf
