#pragma once

// Markup is parsed once, by the compiler, into marks: kMarkBegin, a letter, an argument, kMarkEnd.
// A capital letter closes its small one. A message's template is marked text that may also hold holes.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

inline constexpr char kMarkBegin = '\xFF';
inline constexpr char kMarkEnd = '\xFE';
inline constexpr char kLiteralBracket = '\xFC';  // In source: a `[` that starts no markup.
inline constexpr char kHoleMark = 'h';           // Its argument is the value's index.

// Holes whose words are put in capitals, or given a first one.
inline constexpr char kUpperHoleMark = '^', kCapitalHoleMark = '~';
// Alternatives, of which one is shown: the first mark's argument is a formula (formula.h) for its index.
inline constexpr char kChooseMark = '(', kOrMark = '|', kChosenMark = ')';

struct Mark {
    char letter = 0;  // 0 at the end of the text.
    std::string_view argument;
};

// Removes from `marked` the text up to the next mark and that mark, and returns the text.
std::string_view take_until_mark(std::string_view& marked, Mark& mark);

void append_mark(std::string& out, char letter, std::string_view argument = {});
void append_alternatives(std::string& out, std::string_view formula, const std::vector<std::string>& alternatives);
void append_hole(std::string& out, std::size_t index);
// A mark that is no hole, as a writer writes it.
std::string tag_of(const Mark& mark);

struct MarkupProblem {
    std::string tag;  // As written, with its brackets.
    // One that is `too_new` would be markup in a story that asks for 2.1.0.
    enum class Cause : unsigned char { unclosed, unopened, bad_value, too_new } cause;
};

struct MarkupRules {
    bool is_new = false;  // The tags of 2.1.0 are markup.
    // Given `[picture=…]` or `[link=…]` as its tag's name and its value, gives the image or the screen, or nothing.
    std::function<std::optional<std::string>(std::string_view name, std::string_view value)> resolve{};
};

// Appends `source` with its markup turned into marks. What is left open is closed at the end.
std::vector<MarkupProblem> compile_markup(std::string_view source, std::string& out, const MarkupRules& rules = {});

bool is_color(std::string_view text);

}  // namespace ssf
