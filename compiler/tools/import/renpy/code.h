#pragma once

// Python's statements.

#include "compiler/tools/import/renpy/story.h"

namespace ssf::import::renpy {

struct Assignment {
    std::vector<Expr> targets;
    std::string sign;  // The `+` of `+=`.
    Expr value;
};
// Nothing if it is not an assignment. A value that cannot be read is a `keyword`, which converts to nothing.
std::optional<Assignment> read_assignment(std::string_view source);

// These give whether the end of what they wrote is never reached.
using BlockWriter = bool (*)(Context&, std::span<const Line>);
bool write_python(Context& context, std::span<const Line> block);
// Takes an `if` and the `elif`s and `else` after it off the front of `rest`.
bool write_if(Context& context, std::span<const Line>& rest, BlockWriter write_block);
bool write_while(Context& context, const Line& line, BlockWriter write_block);
// One `$` line, or one simple statement of a block.
bool write_simple(Context& context, const Line& line, std::string_view source);

// Writes the line's comments, counts it, and makes it the source of what is written next.
void begin_statement(Context& context, const Line& line);
// SSF for a condition. One that cannot be converted is stubbed, and is then `fallback`.
std::string write_test(Context& context, const Line& line, std::string_view source, std::string_view fallback);

// These write nothing when they give false.
bool write_assignment(Context& context, const Expr& target, const std::string& sign, const Expr& value);
bool write_expression(Context& context, const Expr& expr);
// Ren'Py's functions that steer the story, such as `renpy.jump`.
bool write_engine_call(Context& context, const Expr& call);
bool write_input(Context& context, const Expr& call, const std::string& variable);
// Null waits for the player.
bool write_pause(Context& context, const Expr* seconds);

}  // namespace ssf::import::renpy
