#pragma once

// Running a command, and keeping the record of ambient tasks.

#include "runtime/core/machine/context.h"

namespace ssf::core {

// Returns whether the task goes on. `motion` is null unless the command may owe a callback.
bool run_command(Context& context, const Operands& operands, const op::Command& command, const op::Motion* motion);
void spawn_task(Context& context, const Operands& operands, const op::Spawn& spawn);
void kill_tasks(Context& context, std::string_view name);

}  // namespace ssf::core
