#pragma once

#include <SDL.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/core/maps/facing.h"

namespace ssf::sdl {

// What a key, a mouse button or a gamepad's button means.
struct Gesture {
    enum Kind : std::uint8_t {
        none,
        accept,
        cancel,
        click,
        wheel,  // `amount` is positive upwards, here and for `page`.
        page,
        across,  // `amount` is positive to the right,
        down,    // and downwards.
        digit,
        remove,
        toggle_skip,
        hold_skip,  // `amount` is 1 when pressed and 0 when let go.
        toggle_auto,
        hide,
        history,
        quick_save,
        quick_load,
        help,
        full_screen,
        self_voicing,
        plain_letter,  // One that means nothing to the player.
        console,
        place,
    };
    Kind kind = none;
    int amount = 0;
    char letter = 0;                    // Or a digit, for a screen's `key`.
    std::optional<core::Facing> way{};  // Where it walks on a map.
    bool repeats = false;               // Its key has been down for a while.
};

// Turns events into gestures.
class Controls {
public:
    Gesture read(const SDL_Event& event);
    // Of the directions that are held down, the latest.
    std::optional<core::Facing> held() const;

private:
    // A key, a gamepad's button or an axis, by its event's type and its number.
    using Source = std::pair<Uint32, int>;

    Gesture meaning_of(const SDL_Event& event);
    void hold(Source source, std::optional<core::Facing> way);
    Gesture read_axis(const SDL_ControllerAxisEvent& axis);

    int tilt_[SDL_CONTROLLER_AXIS_MAX] = {};  // -1, 0 or 1.
    std::vector<std::pair<Source, core::Facing>> held_;
};

// The key as a shortcut. On a layout with no Latin letters, that is the US key in the same place.
SDL_Keycode shortcut_key(const SDL_Keysym& key);

}  // namespace ssf::sdl
