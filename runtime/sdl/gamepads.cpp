#include "runtime/sdl/gamepads.h"

#include <cstdlib>

namespace ssf::sdl {
namespace {

constexpr std::int64_t kLookInUseMs = 16, kLookAtRestMs = 100, kLookForNewMs = 3000;
constexpr std::int64_t kRestAfterMs = 10'000;
// A stick at rest drifts.
constexpr int kLeastTilt = SDL_JOYSTICK_AXIS_MAX / 2;

}  // namespace

void Gamepads::start() {
    SDL_SetHint(SDL_HINT_AUTO_UPDATE_JOYSTICKS, "0");
    started_ = started_ || SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void Gamepads::look() const {
    if (started_) SDL_GameControllerUpdate();
}

void Gamepads::follow(const SDL_Event& event) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) open_.emplace_back(SDL_GameControllerOpen(event.cdevice.which));
    if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        std::erase_if(open_, [](const auto& pad) { return SDL_GameControllerGetAttached(pad.get()) == SDL_FALSE; });
    }
    const bool tilted = event.type == SDL_CONTROLLERAXISMOTION && std::abs(event.caxis.value) > kLeastTilt;
    if (tilted || event.type == SDL_CONTROLLERBUTTONDOWN) last_use_ = SDL_GetTicks64();
}

// SDL drops a gamepad's presses while the window has no focus.
std::int64_t Gamepads::ms_between_looks(bool focused) const {
    if (open_.empty() || !focused) return kLookForNewMs;
    return used_within(kRestAfterMs) ? kLookInUseMs : kLookAtRestMs;
}

bool Gamepads::used_within(std::int64_t ms) const {
    return last_use_ && static_cast<std::int64_t>(SDL_GetTicks64() - *last_use_) < ms;
}

}  // namespace ssf::sdl
