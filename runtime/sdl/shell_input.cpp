// The part of Shell that takes events.

#include "runtime/sdl/shell.h"

namespace ssf::sdl {

void Shell::take_events() {
    SDL_Event event;
    while (!quitting_ && display_.next_event(event)) {
        const SdlString long_composition(event.type == SDL_TEXTEDITING_EXT ? event.editExt.text : nullptr);
        take(event);
    }
}

void Shell::take_window_event(const SDL_WindowEvent& event) {
    if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) skip_held_ = false;
    if (event.event == SDL_WINDOWEVENT_LEAVE) ui_.move_pointer({});
    if (event.event != SDL_WINDOWEVENT_MOVED) dirty_ = true;
    laid_out_ = false;
}

void Shell::take_finger(const SDL_TouchFingerEvent& event) {
    if (!laid_out_) lay_out();
    const Rect window = display_.pixels();
    touch_.take(event, canvas_.from_window({event.x * window.w, event.y * window.h}), now_);
    redraw();
    pass_time(0);
}

void Shell::take(const SDL_Event& event) {
    if (!platform_.finger_is_mouse && event.type >= SDL_FINGERDOWN && event.type <= SDL_FINGERMOTION)
        return take_finger(event.tfinger);
    if (event.type == SDL_DROPFILE) saves_.import_file(SdlString(event.drop.file).get());
    const auto point_at = [this](int x, int y) {
        return ui_.move_pointer(
            canvas_.from_window(display_.to_pixels({static_cast<float>(x), static_cast<float>(y)})));
    };
    const Gesture gesture = controls_.read(event);
    const bool typed = event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT || event.type == SDL_TEXTEDITING ||
                       event.type == SDL_TEXTEDITING_EXT;
    // Each input meets the screen as the one before left it, drawn or not.
    if (!laid_out_ &&
        (typed || gesture.kind != Gesture::none || event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONUP))
        lay_out();
    if (event.type == SDL_QUIT) quit();
    if (event.type == SDL_WINDOWEVENT) take_window_event(event.window);
    if (event.type == SDL_MOUSEMOTION && point_at(event.motion.x, event.motion.y)) redraw();
    if (event.type == SDL_MOUSEBUTTONDOWN) point_at(event.button.x, event.button.y);
    if (event.type == SDL_MOUSEBUTTONUP && ui_.input().release_pointer()) redraw();
    if (event.type == SDL_RENDER_TARGETS_RESET || event.type == SDL_RENDER_DEVICE_RESET) {
        stage_.invalidate();
        reload_assets();
    }
    if (!typed && gesture.kind == Gesture::none) return;

    const auto field = ui_.input().field();
    if (!field || !field->first->handle(event)) act_on(gesture);
    redraw();
    pass_time(0);
}

void Shell::act_on(const Gesture& gesture) {
    if (gesture.kind == Gesture::hold_skip) {
        skip_held_ = gesture.amount != 0;
    } else if (gesture.kind == Gesture::full_screen) {
        settings_.full_screen = !settings_.full_screen;
    } else if (gesture.kind == Gesture::self_voicing) {
        settings_.self_voicing = !settings_.self_voicing;
    } else if (gesture.kind != Gesture::none && !(extra_gestures && extra_gestures(gesture))) {
        ui_.handle(gesture);
    }
}

}  // namespace ssf::sdl
