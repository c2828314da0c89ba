// The ready-made player.

#include <SDL_messagebox.h>
#include <ssf/window.h>

#include "runtime/player/own_story.h"

int main(int argc, char** argv) {
    const auto play = [&](const ssf::abi::Story& story, const ssf::PlayerFlags& flags) {
        ssf::WindowOptions options;
        options.program = argc > 0 ? argv[0] : "";
        return ssf::play(story, flags, options);
    };
    // Whoever started it with a click has no terminal.
    const auto refuse = [](const std::string& reason, const ssf::PlayerFlags& flags) {
        if (flags.headless) return;
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "The game cannot start", reason.c_str(), nullptr);
    };
    return ssf::play_own_story(argc, argv, play, refuse);
}
