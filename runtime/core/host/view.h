#pragma once

// A state as hosts and tools see it.

#include <ssf/game.h>

#include <string>
#include <vector>

#include "runtime/core/machine/machine.h"

namespace ssf::core {

// Fills in the pause at which the state stands, all but `read` and `answer`. It reuses what `pause` has allocated.
void view_pause(Program& program, const State& state, Pause& pause);
// The `extern func` that the state waits for.
inline Word awaited_func(const Program& program, const State& state) {
    return program.read<op::External>(state.op).func.row();
}
// The label picked or the line typed.
std::string view_answer(Program& program, const State& state, const Answer& answer);

// One for each parameter.
Arguments view_arguments(const Program& program, const Call& call);
Command view_command(const Program& program, const Call& call);

std::vector<TaskInfo> view_tasks(Program& program, const State& state);
std::vector<std::string> describe(const Program& program, const State& state);
// The scenes that a scene's actions, and those that they call, can move to.
std::vector<Word> scenes_after(const Program& program, Word scene);

}  // namespace ssf::core
