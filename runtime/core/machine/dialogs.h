#pragma once

// What a typed line means.

#include <functional>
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

// Whether the dialog of a line typed at the prompt would come to `pass`. It is tried on a copy of the state, in which
// `recall` brings a persistent variable up to date.
using Recaller = std::function<void(State&, Word variable)>;
bool passes(Program& program, const State& state, const Answer& answer, const Recaller& recall = {});

// At `ask` or the prompt, in the program's language. Nothing if the line is not understood.
// `gives_up` is asked of each dialog that fits and may pass; without it, passes() is.
std::optional<Answer> understand(Program& program, const State& state, std::string_view typed,
                                 const std::function<bool(const Answer&)>& gives_up = {});

// Tries one pattern in each of the story's languages, for a line that may have been typed in any.
std::optional<std::vector<match::Capture>> match_in_any_language(Program& program, Word pattern,
                                                                 std::string_view typed);

}  // namespace ssf::core
