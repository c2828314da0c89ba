#pragma once

// SL declares images, sounds, dialogs and counters with statements, which count wherever they stand.

#include "compiler/check/world.h"

namespace ssf::checking {

void declare_sl_names(World& world);

}  // namespace ssf::checking
