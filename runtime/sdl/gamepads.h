#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/sdl/handles.h"

namespace ssf::sdl {

// SDL cannot sleep on a gamepad. Left to itself it looks at one every millisecond, so we choose when to look.
class Gamepads {
public:
    // Looking for devices can be slow, so this waits until the first frame is up.
    void start();
    // Queues the events of what has happened since the last look.
    void look() const;
    void follow(const SDL_Event& event);

    // How long the window may sleep before the next look.
    std::int64_t ms_between_looks(bool focused) const;
    bool used_within(std::int64_t ms) const;

private:
    bool started_ = false;
    std::vector<Handle<SDL_GameController, SDL_GameControllerClose>> open_;
    std::optional<Uint64> last_use_;
};

}  // namespace ssf::sdl
