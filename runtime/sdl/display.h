#pragma once

#include <string>

#include "runtime/sdl/gamepads.h"
#include "runtime/sdl/geometry.h"
#include "runtime/sdl/handles.h"

namespace ssf::sdl {

class Platform;

// SDL, started.
struct Video {
    // Throws NoDisplay.
    Video();
    Video(const Video&) = delete;
    ~Video() { SDL_Quit(); }
};

// The window and its events. It needs a Video.
class Display {
public:
    // Throws NoDisplay.
    Display(const std::string& title, Point resolution, const Platform& platform);

    SDL_Renderer* renderer() const { return renderer_.get(); }
    SDL_Window* window() const { return window_.get(); }
    // All of the window.
    Rect pixels() const;
    // From the window's coordinates, which differ from pixels on a dense screen.
    Point to_pixels(Point point) const;

    void set_full_screen(bool on);
    // Text input is on only while there is a field, so that an IME leaves other keys alone. In pixels.
    void set_text_field(const std::optional<SDL_Rect>& cursor);
    void start_gamepads() { gamepads_.start(); }
    const Gamepads& gamepads() const { return gamepads_; }
    // The screensaver may start unless the story `plays_itself`, or a gamepad, which it does not notice, is in use.
    void allow_screensaver(bool plays_itself) const;

    // The sooner of `delay` and the gamepads' next look.
    std::int64_t longest_wait(Delay delay) const;
    // Sleeps until an event comes, the time is up or the gamepads are due a look, and leaves the event queued.
    void wait(Delay delay) const;
    bool next_event(SDL_Event& event);
    // Ends a wait(), from any thread.
    void wake() const;

private:
    Handle<SDL_Window, SDL_DestroyWindow> window_;
    Handle<SDL_Renderer, SDL_DestroyRenderer> renderer_;
    Gamepads gamepads_;
    std::optional<SDL_Rect> text_cursor_;
};

}  // namespace ssf::sdl
