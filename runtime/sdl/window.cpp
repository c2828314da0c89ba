#include <ssf/headless.h>
#include <ssf/window.h>

#include <cstdio>

#include "runtime/sdl/shell.h"

namespace ssf {

WindowPlayer::WindowPlayer(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options)
    : shell_(std::make_unique<sdl::Shell>(story, flags, options)) {}

WindowPlayer::~WindowPlayer() = default;

int WindowPlayer::run() {
    while (shell_->step()) {
    }
    const Pause* pause = shell_->session().playing() ? game().pause() : nullptr;
    return pause != nullptr && pause->kind == Pause::Kind::error ? kExitStoryError : kExitFine;
}

Game& WindowPlayer::game() { return shell_->game(); }

void WindowPlayer::wake() { shell_->wake(); }

LoadResult WindowPlayer::reload(const abi::Story& story) { return shell_->reload(story); }

void WindowPlayer::reload_assets() {
    shell_->forget_reports();
    shell_->reload_assets();
}

void WindowPlayer::notify(const std::string& message) { shell_->notify(message); }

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
