#pragma once

// The blocks of a screen's controls.

#include "compiler/check/screens.h"

namespace ssf::checking {

// Makes the open element a control, which holds the locals that its block reads.
void add_control(Context& context, PendingPress press);
void lower_presses(World& world, ScreenDraft& draft);

// For a local that is about to be written: its variable if it is view state, else kNone.
Word view_written(Context& context, const Typed& local, const Use& use);
// It has been written.
void keep_view(Context& context, Word variable);
void dismiss(Context& context, const Typed& result, Span span);

}  // namespace ssf::checking
