#pragma once

// What a typed line means.

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/core/machine/answers.h"

namespace ssf::core {

bool has_enabled_dialog(Program& program, const State& state);
// Whether the pattern is one that a typed line is tried against.
bool is_enabled(const Program& program, const State& state, Word pattern);
// Those patterns, in the order tried.
std::vector<Word> enabled_patterns(Program& program, const State& state);
// kNone if there is none.
Word unmatched_action(const Program& program, const State& state);

// At `ask` or the prompt, in the program's language. Nothing if the line is not understood.
std::optional<Answer> understand(Program& program, const State& state, std::string_view typed);

// Tries one pattern in each of the story's languages, for a line that may have been typed in any.
std::optional<std::vector<match::Capture>> match_in_any_language(Program& program, Word pattern,
                                                                 std::string_view typed);

}  // namespace ssf::core
