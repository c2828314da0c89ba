// The ready-made player for `ssfc pack --headless`.

#include <ssf/headless.h>

#include "runtime/player/own_story.h"

int main(int argc, char** argv) {
    return ssf::play_own_story(argc, argv, [](const ssf::abi::Story& story, const ssf::PlayerFlags& flags) {
        return ssf::play_headless(story, flags);
    });
}
