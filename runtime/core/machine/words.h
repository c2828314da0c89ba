#pragma once

// A `text` value names its message and holds what goes in the holes. It is put into words only when shown,
// so that state is the same in every language. One with no message is held like a string.

#include <span>
#include <string>
#include <string_view>

#include "runtime/core/machine/program.h"
#include "runtime/core/machine/state.h"

namespace ssf::core {

inline constexpr std::size_t kDeepestText = 500;

Box message_words(abi::Str message);
// Fills the next hole of a message with a text, or adds it to the end of one with no message. Throws StoryError past a
// limit.
void add_hole(Box& words, Box hole);

// These append marked text in the program's language. A translation may test the variables of `state`, if there is one.
void render(const Program& program, const Box& words, const State* state, std::string& out);
void render_template(const Program& program, std::string_view marked, std::span<const Datum> holes, const State* state,
                     std::string& out);

// The same for a message with no holes. The result may lie in `scratch`.
std::string_view render_message(const Program& program, abi::Str message, const State& state, std::string& scratch);

}  // namespace ssf::core
