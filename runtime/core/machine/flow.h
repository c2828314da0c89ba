#pragma once

// What the main task does when no action is running: scenes, the queue, the prompt and the end.
// Those that return a bool say whether the task goes on.

#include "runtime/core/machine/context.h"

namespace ssf::core {

bool find_work(Context& context);
bool pause_at(Context& context, Pause::Kind kind, Word op);
void enqueue(Context& context, Queued queued);
// The `jump` or `ending` that is running ends every open action, and takes effect after pop-ups and forks.
void begin_leaving(Context& context);

}  // namespace ssf::core
