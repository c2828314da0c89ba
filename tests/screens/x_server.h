#pragma once

#include <SDL.h>

#include <cstdint>
#include <vector>

namespace ssf::testing {

struct Screenshot {
    int width = 0, height = 0;
    std::vector<std::uint32_t> pixels;  // 0xRRGGBB

    // Both in fractions of the window.
    std::uint32_t at(double x, double y) const {
        return pixels.at(static_cast<std::size_t>(y * height) * width + static_cast<std::size_t>(x * width));
    }
    bool operator==(const Screenshot&) const = default;
};

// Starts Xvfb once, for as long as this process lives, and points DISPLAY at it.
void use_own_x_server();
unsigned long x_window_id(SDL_Window* window);
// Returns once the server has sent the window every event so far.
void sync_with_server(SDL_Window* window);
// What the server shows, whatever the program meant to draw.
Screenshot take_screenshot(SDL_Window* window);

}  // namespace ssf::testing
