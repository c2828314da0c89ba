// Plays a story in a window for some seconds, and prints what that took.
//     ssf_stage_cost STORY SECONDS HEIGHT

#include <fmt/core.h>
#include <sys/resource.h>

#include <chrono>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/playable.h"
#include "runtime/sdl/shell.h"

namespace {

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

void measure(const std::string& folder, double seconds, int height) {
    using namespace ssf;
    using Clock = std::chrono::steady_clock;
    driver::StoryOptions options;
    options.path = folder;
    driver::Compiled compiled = driver::compile(options);
    if (!compiled.story) throw std::runtime_error(render(compiled.diagnostics));
    const Playable story = make_playable(std::move(*compiled.story));
    const ScratchFolder saves;
    PlayerFlags flags;
    flags.assets = folder;
    flags.saves = saves.path().string();
    WindowOptions window;
    window.title_screen = false;
    sdl::Shell shell(*story, flags, window);
    SDL_SetWindowSize(shell.display().window(), height * 16 / 9, height);
    SDL_SetWindowPosition(shell.display().window(), 0, 0);
    const auto run_for = [&](double time) {
        for (const auto end = Clock::now() + std::chrono::duration<double>(time); Clock::now() < end;) shell.step(20);
    };
    run_for(2);
    const std::uint64_t frames_before = shell.frames_drawn();
    const double early = peak_megabytes();
    run_for(seconds);
    const sdl::Movie* film = shell.footage().film();
    const sdl::Movie::Count count = film != nullptr ? film->count() : sdl::Movie::Count{};
    fmt::print("{} {} {} {} {} {} {}\n", shell.display().pixels().w,
               static_cast<double>(shell.frames_drawn() - frames_before) / seconds, count.shown, count.dropped,
               count.farthest_ms, early, peak_megabytes());
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) return 2;
    measure(argv[1], std::stod(argv[2]), std::stoi(argv[3]));
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
