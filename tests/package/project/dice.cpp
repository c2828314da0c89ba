#include "dice.h"

void ssf_setup(ssf::Game& game) {
    dice::bind_roll(game, [](std::int64_t sides) { return sides; });
}
