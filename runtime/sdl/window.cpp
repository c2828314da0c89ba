#include <ssf/headless.h>
#include <ssf/window.h>

#include "runtime/sdl/shell.h"

namespace ssf {

WindowPlayer::WindowPlayer(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options)
    : shell_(std::make_unique<sdl::Shell>(story, flags, options)) {}

WindowPlayer::~WindowPlayer() = default;

int WindowPlayer::run() {
    while (shell_->step()) {
    }
    const Pause* pause = shell_->session().pause();
    return pause != nullptr && pause->kind == Pause::Kind::error ? kExitStoryError : kExitFine;
}

Game& WindowPlayer::game() { return shell_->game(); }

void WindowPlayer::wake() { shell_->wake(); }

LoadResult WindowPlayer::reload(const abi::Story& story, std::string_view save) { return shell_->reload(story, save); }

void WindowPlayer::reload_assets() {
    shell_->forget_reports();
    shell_->reload_assets();
}

void WindowPlayer::notify(const std::string& message) { shell_->notify(message); }

}  // namespace ssf
