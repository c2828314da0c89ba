#pragma once

#include <ssf/stage.h>

#include "runtime/core/saves/archive.h"

namespace ssf::core {

void transfer(Archive& archive, Cell& cell);
void transfer(Archive& archive, Stage& stage);
void transfer(Archive& archive, Music& music);

}  // namespace ssf::core
