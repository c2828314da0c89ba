#pragma once

// Text and tables as string literals, which a C++ compiler reads far faster than lists of numbers.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::emitting {

// A comment that stands above the byte or word at an index.
struct Heading {
    std::size_t at;
    std::string text;
};

// Each defines a constant `name` whose memory is just what is given, and perhaps a zero more. Headings are sorted.

// A string to a line. `text` ends with a NUL.
void write_text(std::string& out, std::string_view name, std::string_view text, const std::vector<Heading>& headings);
// A row of `width` words to a line.
void write_words(std::string& out, std::string_view name, std::span<const std::byte> table, std::size_t width,
                 const std::vector<Heading>& headings);

}  // namespace ssf::emitting
