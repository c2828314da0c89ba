// Finds paths on a story's first map, or walks about it in a window, and prints what that took.
//     ssf_map_cost STORY paths
//     ssf_map_cost STORY walk SECONDS

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>

#include "compiler/base/files.h"
#include "compiler/driver/compile.h"
#include "compiler/driver/play/playable.h"
#include "runtime/core/maps/paths.h"
#include "runtime/sdl/shell.h"

namespace {

using namespace ssf;
using Clock = std::chrono::steady_clock;

// The median milliseconds from the object "start" to "goal", and the cells of the path.
void find_paths(const abi::Story& story) {
    const core::Terrain terrain(std::make_shared<const core::MapGrid>(story, 0), {});
    const auto cell_of = [&](std::string_view name) { return terrain.grid().object(terrain.grid().find(name)).cell; };
    const abi::Word goal = cell_of("goal");
    std::array<double, 51> times{};
    std::size_t length = 0;
    for (double& time : times) {
        const auto began = Clock::now();
        length = core::find_path(terrain, cell_of("start"), {&goal, 1}).size();
        time = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
    }
    std::ranges::sort(times);
    fmt::print("{} {}\n", times[times.size() / 2], length);
}

// The window's width, frames a second, the processor's milliseconds a frame, and the cells walked with a key held.
void walk(const abi::Story& story, const std::string& folder, double seconds) {
    const ScratchFolder saves;
    PlayerFlags flags;
    flags.assets = folder;
    flags.saves = saves.path().string();
    WindowOptions window;
    window.title_screen = false;
    sdl::Shell shell(story, flags, window);
    const auto run_for = [&](double time) {
        for (const auto end = Clock::now() + std::chrono::duration<double>(time); Clock::now() < end;) shell.step(20);
    };
    const auto across = [&] { return shell.game().stage().maps.all.at(0).player.value_or(Cell{}).x; };
    run_for(1);
    SDL_Event key{.type = SDL_KEYDOWN};
    key.key.keysym = {SDL_SCANCODE_RIGHT, SDLK_RIGHT, KMOD_NONE, 0};
    SDL_PushEvent(&key);
    run_for(1);
    const std::uint64_t frames_before = shell.frames_drawn();
    const std::int64_t from = across();
    const std::clock_t began = std::clock();
    run_for(seconds);
    const auto frames = static_cast<double>(shell.frames_drawn() - frames_before);
    fmt::print("{} {} {} {}\n", shell.display().pixels().w, frames / seconds,
               static_cast<double>(std::clock() - began) * 1000 / CLOCKS_PER_SEC / frames, across() - from);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) return 2;
    driver::StoryOptions options;
    options.path = argv[1];
    driver::Compiled compiled = driver::compile(options);
    if (!compiled.story) throw std::runtime_error(render(compiled.diagnostics));
    const Playable story = make_playable(std::move(*compiled.story));
    argc == 3 ? find_paths(*story) : walk(*story, argv[1], std::stod(argv[3]));
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
