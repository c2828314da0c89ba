#pragma once

#include "runtime/core/identity/describer.h"
#include "runtime/core/saves/snapshot.h"

namespace ssf::core {

// The state is at a pause whose act is over, or at a scene change. With `whole`, a later state of the same playthrough,
// what is the same there is left out.
Snapshot write_snapshot(Program& program, const Names& names, Describer& describer, const State& state,
                        const State* whole = nullptr);

SavedDialog saved_dialog(const Program& program, const Names& names, Word pattern, bool enabled);
SavedJump saved_jump(const Program& program, const Names& names, Word op);

}  // namespace ssf::core
