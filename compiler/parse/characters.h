#pragma once

// The character classes of grammar/SsfLexer.g4. Text must be valid UTF-8.

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/base/source.h"

namespace ssf::parsing {

struct Character {
    char32_t code = 0;
    std::uint32_t size = 0;  // 0 at the edge of the text.
};

Character first_character(std::string_view text);
Character last_character(std::string_view text);

bool starts_name(char32_t code);
bool continues_name(char32_t code);
bool is_blank(char32_t code);
// Of a script that puts no spaces between words. Korean does.
bool is_cjk(char32_t code);
inline bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
inline bool is_one_of(char byte, std::string_view bytes) { return bytes.find(byte) != std::string_view::npos; }
inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

// The offset of the first line break from `at` on, else the text's size.
inline std::uint32_t line_end(std::string_view text, std::uint32_t at) {
    while (at < text.size() && !is_line_break(text[at])) ++at;
    return at;
}

std::string_view trim_front(std::string_view text);
std::string_view trim_back(std::string_view text);
bool is_ascii(std::string_view text);
std::string normalized(std::string_view name);

// The width of the blanks that start the line holding `offset`.
std::size_t indent_at(const Source& source, std::uint32_t offset);

// What a word processor or an input method writes in place of an ASCII character.
struct LookAlike {
    char meant = 0;  // 0 when the character is none.
    std::string_view name;
};
LookAlike look_alike(char32_t code);

}  // namespace ssf::parsing
