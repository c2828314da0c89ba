// Reads a story that needs no decision, and rushes through it with its stage animated, as a window would.
// Prints how many pauses it passed, the CPU seconds that took, and the name of its ending.

#include <ssf/game.h>

#include <ctime>
#include <iostream>
#include <iterator>

#include "tests/support/stories.h"

int main() {
    const auto story = ssf::testing::compile_story(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    ssf::Game game(*story);
    game.animate();
    const std::clock_t began = std::clock();
    for (game.start(), game.rush(); game.advance();) game.rush();
    const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    std::cout << game.pause()->number << ' ' << seconds << ' ' << game.pause()->name << '\n';
}
