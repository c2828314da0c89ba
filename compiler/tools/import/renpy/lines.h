#pragma once

// A Ren'Py script as a tree of logical lines, and a cursor that reads one of them.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf::import::renpy {

// A logical line goes on while a bracket or a string is open.
struct Line {
    std::string_view file;     // From the game's folder, with `/`.
    std::uint32_t number = 0;  // 0 for a line that the importer made up.
    std::string text;          // Without indentation, comments or the colon that opens a block.
    bool colon = false;
    bool blank_before = false;
    std::vector<std::string> comments;  // Those above it and on it, without `#`.
    std::vector<Line> block;
};

struct Script {
    std::string_view file;
    std::vector<Line> lines;
    std::vector<std::string> last_comments;
};

// The lines view `file`, which must outlive them. The source has `\n` for each line end. Throws BadInput.
Script read_lines(std::string_view file, std::string_view source);

// The line and its block as Ren'Py again, one physical line each.
std::vector<std::string> original(const Line& line);

bool is_word_byte(char byte);

// Where the string whose quote is at `at` ends, or npos if it never does.
std::size_t end_of_string(std::string_view text, std::size_t at);

// The places of a character outside all strings and brackets.
std::vector<std::size_t> find_outside(std::string_view text, char wanted);

// Each read skips blanks first, and reads nothing when it fails.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text_(text) {}
    explicit Cursor(const Line& line) : text_(line.text) {}

    bool at_end();
    bool keyword(std::string_view word);  // A whole word.
    bool symbol(std::string_view characters);
    std::string_view peek_word();
    std::string_view word();  // Letters, digits and `_`, in any script. Empty if there are none.
    std::string_view
    name();  // A word that starts with no digit and is not one of Ren'Py's keywords, like `at` or `with`.
    std::string_view dotted_name();  // `a.b`, or `.b`.
    std::string_view
    image_word();  // Part of an image's name: it may hold `-` and start with a digit, and is no keyword.
    // A string as Ren'Py's statements read it, with runs of blanks made one and escapes undone. `\{` gives `{{`, and
    // `\[` `[[`.
    std::optional<std::string> string();
    // The same, but a string in triple quotes gives each of its paragraphs. Empty if there is no string.
    std::vector<std::string> paragraphs();
    // Source text, empty if there is none: an atom with its attributes, calls and indexes, and operators between such
    // atoms.
    std::string_view simple_expression();
    std::optional<std::string_view> parenthesised();  // With its `(` and `)`.
    std::string_view rest();

    [[nodiscard]] std::size_t position() const { return at_; }
    void move_to(std::size_t position) { at_ = position; }

private:
    void skip_blanks();
    std::optional<std::string_view> quoted(bool& raw, bool& triple);
    bool skip_atom();
    bool skip_brackets();

    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace ssf::import::renpy
