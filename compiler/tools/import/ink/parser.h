#pragma once

// The parts of the parser, which call one another.

#include <set>

#include "compiler/tools/import/ink/cursor.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import::ink {

// What the files of a story share.
struct Parsing {
    Story& story;
    const Reader& read;
    std::set<std::string> included{};
    unsigned open_files = 0, shared_sequences = 0;
};

struct Parser : Cursor {
    Parser(Parsing& whole, std::uint32_t file, std::string_view script)
        : Cursor(whole.story, file, script), parsing(whole) {}
    Parsing& parsing;
};

// parse_expressions.cpp. The first gives nothing if there is none, and leaves the cursor anywhere.
std::optional<Expression> try_expression(Parser& in);
Expression expect_expression(Parser& in);
std::vector<Expression> take_arguments(Parser& in);
Expression expression_of(Expression::Kind kind, std::string text, std::vector<Expression> operands = {});

// parse_text.cpp
enum class Within : std::uint8_t { line, choice, string };
Block take_text(Parser& in, Within within);
// Returns whether there was an arrow.
bool take_diverts(Parser& in, Block& into);
void trim_end(Block& text);

// parse_lines.cpp. Up to the next knot, stitch or INCLUDE; or in braces, to the next branch. Choices and gathers come
// in a row.
void take_lines(Parser& in, Block& into, bool in_braces);
// Puts what follows each choice inside it.
Block woven(Story& story, Block lines, bool in_braces);

// parse_files.cpp. VAR, CONST, LIST or EXTERNAL.
bool take_declaration(Parser& in);

inline void append(Block& to, Block more) {
    to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace ssf::import::ink
