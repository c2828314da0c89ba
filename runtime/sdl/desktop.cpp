#include <ssf/headless.h>
#include <ssf/window.h>

#include <cstdio>

namespace ssf {

int play(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options) {
    std::optional<WindowPlayer> player;
    try {
        if (!flags.headless) player.emplace(story, flags, options);
    } catch (const NoDisplay& error) {
        std::fprintf(stderr, "Playing in the terminal: %s.\n", error.what());
    } catch (const std::invalid_argument& error) {
        return EarlyExit{kExitBadCall, std::string("error: ") + error.what() + "\n"}.report();
    }
    return player ? player->run() : play_headless(story, flags, options.setup);
}

}  // namespace ssf
