#include "runtime/sdl/ui/gesture.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <utility>

namespace ssf::sdl {
namespace {

struct Binding {
    int code;
    Gesture gesture;
};

constexpr Binding kKeys[] = {
    {SDLK_RETURN, {Gesture::accept}},   {SDLK_KP_ENTER, {Gesture::accept}}, {SDLK_SPACE, {Gesture::accept}},
    {SDLK_ESCAPE, {Gesture::cancel}},   {SDLK_PAGEUP, {Gesture::page, 1}},  {SDLK_PAGEDOWN, {Gesture::page, -1}},
    {SDLK_LEFT, {Gesture::across, -1}}, {SDLK_RIGHT, {Gesture::across, 1}}, {SDLK_UP, {Gesture::down, -1}},
    {SDLK_DOWN, {Gesture::down, 1}},    {SDLK_DELETE, {Gesture::remove}},   {SDLK_TAB, {Gesture::toggle_skip}},
    {SDLK_a, {Gesture::toggle_auto}},   {SDLK_h, {Gesture::hide}},          {SDLK_l, {Gesture::history}},
    {SDLK_f, {Gesture::full_screen}},   {SDLK_F1, {Gesture::help}},         {SDLK_F2, {Gesture::place}},
    {SDLK_F5, {Gesture::quick_save}},   {SDLK_F9, {Gesture::quick_load}},   {SDLK_F11, {Gesture::full_screen}},
    {SDLK_F12, {Gesture::console}},     {SDLK_v, {Gesture::self_voicing}},  {SDLK_F8, {Gesture::self_voicing}},
};

constexpr Binding kMouseButtons[] = {
    {SDL_BUTTON_LEFT, {Gesture::click}}, {SDL_BUTTON_RIGHT, {Gesture::cancel}}, {SDL_BUTTON_MIDDLE, {Gesture::hide}},
    {SDL_BUTTON_X1, {Gesture::page, 1}}, {SDL_BUTTON_X2, {Gesture::page, -1}},
};

constexpr Binding kPadButtons[] = {
    {SDL_CONTROLLER_BUTTON_A, {Gesture::accept}},
    {SDL_CONTROLLER_BUTTON_B, {Gesture::cancel}},
    {SDL_CONTROLLER_BUTTON_START, {Gesture::cancel}},
    {SDL_CONTROLLER_BUTTON_X, {Gesture::toggle_auto}},
    {SDL_CONTROLLER_BUTTON_Y, {Gesture::hide}},
    {SDL_CONTROLLER_BUTTON_BACK, {Gesture::history}},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, {Gesture::page, 1}},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, {Gesture::page, -1}},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, {Gesture::across, -1}},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, {Gesture::across, 1}},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, {Gesture::down, -1}},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, {Gesture::down, 1}},
};

Gesture bound_to(std::span<const Binding> bindings, int code) {
    for (const Binding& binding : bindings) {
        if (binding.code == code) return binding.gesture;
    }
    return {};
}

Gesture read_key(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = shortcut_key(event.keysym);
    const bool pressed = event.type == SDL_KEYDOWN;
    if (key == SDLK_LCTRL || key == SDLK_RCTRL) return {Gesture::hold_skip, pressed ? 1 : 0};
    if (!pressed) return {};
    const Gesture gesture = bound_to(kKeys, key);
    // A held Enter must not run through a choice.
    if (event.repeat != 0 && gesture.amount == 0) return {};
    if ((event.keysym.mod & (KMOD_ALT | KMOD_GUI)) != 0)
        return {key == SDLK_RETURN ? Gesture::full_screen : Gesture::none};
    for (const int first : {SDL_SCANCODE_1, SDL_SCANCODE_KP_1}) {
        const int digit = event.keysym.scancode - first + 1;
        if (digit >= 1 && digit <= 9) return {Gesture::digit, digit, static_cast<char>('0' + digit)};
    }
    if ((key >= SDLK_a && key <= SDLK_z) || key == SDLK_0)
        return {gesture.kind != Gesture::none ? gesture.kind : Gesture::plain_letter, 0, static_cast<char>(key)};
    return gesture;
}

// WASD goes by the keys' places, whatever their letters.
std::optional<core::Facing> way_of(const Gesture& gesture, const SDL_Event& event) {
    using core::Facing;
    if (gesture.kind == Gesture::across) return gesture.amount < 0 ? Facing::left : Facing::right;
    if (gesture.kind == Gesture::down) return gesture.amount < 0 ? Facing::up : Facing::down;
    if (event.type != SDL_KEYDOWN || (event.key.keysym.mod & (KMOD_ALT | KMOD_GUI)) != 0) return {};
    constexpr std::array kPlaces = {SDL_SCANCODE_S, SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_W};
    const auto place =
        static_cast<std::size_t>(std::ranges::find(kPlaces, event.key.keysym.scancode) - kPlaces.begin());
    return place < kPlaces.size() ? std::optional(static_cast<Facing>(place)) : std::nullopt;
}

}  // namespace

SDL_Keycode shortcut_key(const SDL_Keysym& key) {
    const bool is_letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return is_letter && key.sym > 0x7F ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

Gesture Controls::read(const SDL_Event& event) {
    Gesture gesture = meaning_of(event);
    gesture.way = way_of(gesture, event);
    gesture.repeats = event.type == SDL_KEYDOWN && event.key.repeat != 0;
    if ((event.type == SDL_KEYDOWN && !gesture.repeats) || event.type == SDL_KEYUP)
        hold({SDL_KEYDOWN, event.key.keysym.scancode}, gesture.way);
    if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP)
        hold({SDL_CONTROLLERBUTTONDOWN, event.cbutton.button}, gesture.way);
    if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < SDL_CONTROLLER_AXIS_MAX &&
        (gesture.way || tilt_[event.caxis.axis] == 0))
        hold({SDL_CONTROLLERAXISMOTION, event.caxis.axis}, gesture.way);
    const bool lost_focus = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    if (lost_focus || event.type == SDL_CONTROLLERDEVICEREMOVED) held_.clear();
    return gesture;
}

void Controls::hold(Source source, std::optional<core::Facing> way) {
    std::erase_if(held_, [&](const auto& one) { return one.first == source; });
    if (way) held_.emplace_back(source, *way);
}

std::optional<core::Facing> Controls::held() const {
    return held_.empty() ? std::nullopt : std::optional(held_.back().second);
}

Gesture Controls::meaning_of(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            return read_key(event.key);
        case SDL_MOUSEBUTTONDOWN:
            return bound_to(kMouseButtons, event.button.button);
        case SDL_MOUSEWHEEL:
            return {event.wheel.y != 0 ? Gesture::wheel : Gesture::none, event.wheel.y};
        case SDL_CONTROLLERBUTTONDOWN:
            return bound_to(kPadButtons, event.cbutton.button);
        case SDL_CONTROLLERAXISMOTION:
            return read_axis(event.caxis);
        default:
            return {};
    }
}

Gesture Controls::read_axis(const SDL_ControllerAxisEvent& axis) {
    if (axis.axis >= SDL_CONTROLLER_AXIS_MAX) return {};
    // Two thresholds, so that a stick resting near one does not flutter.
    const int threshold = tilt_[axis.axis] != 0 ? 10000 : 20000;
    const int tilt = std::abs(axis.value) < threshold ? 0 : axis.value > 0 ? 1 : -1;
    if (std::exchange(tilt_[axis.axis], tilt) == tilt) return {};
    if (axis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return {Gesture::hold_skip, tilt};
    if (tilt == 0 || axis.axis > SDL_CONTROLLER_AXIS_LEFTY) return {};
    return {axis.axis == SDL_CONTROLLER_AXIS_LEFTX ? Gesture::across : Gesture::down, tilt};
}

}  // namespace ssf::sdl
