#include "tests/screens/x_server.h"

#include <SDL_syswm.h>
#include <X11/Xutil.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <string>

namespace ssf::testing {
namespace {

SDL_SysWMinfo system_info(SDL_Window* window) {
    SDL_SysWMinfo info{};
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE) throw std::runtime_error(SDL_GetError());
    return info;
}

std::string start_server() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("cannot make a pipe");
    const std::string number_to = std::to_string(ends[1]);
    if (fork() == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        // `-r`: a key that a busy machine leaves down must not repeat.
        execlp("Xvfb", "Xvfb", "-displayfd", number_to.c_str(), "-screen", "0", "1280x800x24", "-noreset", "-r",
               "-nolisten", "tcp", nullptr);
        _exit(1);
    }
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    if (name == ":") throw std::runtime_error("Xvfb did not start; it is in the package xvfb");
    return name;
}

}  // namespace

void use_own_x_server() {
    static const std::string name = start_server();
    SDL_setenv("DISPLAY", name.c_str(), 1);
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
}

unsigned long x_window_id(SDL_Window* window) { return system_info(window).info.x11.window; }

void sync_with_server(SDL_Window* window) {
    // The first round trip lets the server work through its queue of input.
    for (int round = 0; round < 2; ++round) XSync(system_info(window).info.x11.display, False);
}

Screenshot take_screenshot(SDL_Window* window) {
    Screenshot shot;
    SDL_GetWindowSize(window, &shot.width, &shot.height);
    const auto x11 = system_info(window).info.x11;
    XImage* image = XGetImage(x11.display, x11.window, 0, 0, static_cast<unsigned>(shot.width),
                              static_cast<unsigned>(shot.height), AllPlanes, ZPixmap);
    if (image == nullptr) throw std::runtime_error("cannot read the window");
    const auto* first = reinterpret_cast<const std::uint32_t*>(image->data);
    shot.pixels.assign(first, first + static_cast<std::ptrdiff_t>(shot.width) * shot.height);
    for (std::uint32_t& pixel : shot.pixels) pixel &= 0xFFFFFFU;
    XDestroyImage(image);
    return shot;
}

}  // namespace ssf::testing
