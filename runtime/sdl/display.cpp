#include "runtime/sdl/display.h"

#include <ssf/window.h>

#include <cmath>
#include <filesystem>

#include "runtime/sdl/platform.h"

namespace ssf::sdl {
namespace {

constexpr std::int64_t kGamepadHoldsScreensaverMs = 120'000;

bool video_driver_is(std::string_view name) { return SDL_GetCurrentVideoDriver() == name; }

// With no graphics device, OpenGL is emulated, which starts slower and takes more memory than SDL's own drawing.
bool lacks_graphics_device() {
    if (!video_driver_is("x11") || std::string_view(SDL_GetPlatform()) != "Linux") return false;
    std::error_code ignored;
    for (const char* device : {"/dev/dri", "/dev/nvidiactl", "/dev/dxg"}) {
        if (std::filesystem::exists(device, ignored)) return false;
    }
    return true;
}

Rect first_window(Point resolution) {
    SDL_Rect desktop{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const Rect room{0, 0, static_cast<float>(desktop.w), static_cast<float>(desktop.h)};
    if (resolution.x > room.w || resolution.y > room.h) return room.inset(room.w / 16, room.h / 16).fitted(resolution);
    if (resolution.x < 800 && resolution.y < 600) return Rect{0, 0, 1280, 720}.within(room).fitted(resolution);
    return {0, 0, resolution.x, resolution.y};
}

int whole(float value) { return static_cast<int>(std::lround(value)); }

}  // namespace

Video::Video() {
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    // A window's size is then in points on Windows too, and it keeps that size on a monitor of another density.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    // SDL falls back on drivers that show nothing.
    const bool unseen = started && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr &&
                        (video_driver_is("offscreen") || video_driver_is("dummy"));
    if (started && !unseen) return;
    const std::string cause = unseen ? "there is no display" : SDL_GetError();
    SDL_Quit();
    throw NoDisplay(cause);
}

Display::Display(const std::string& title, Point resolution, const Platform& platform) {
    if (!platform.finger_is_mouse) SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (lacks_graphics_device()) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    const Rect size = first_window(resolution);
    window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, whole(size.w),
                                   whole(size.h), SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
    if (window_) {
        const int flags = SDL_RENDERER_TARGETTEXTURE |
                          (platform.waits_for_vsync && !lacks_graphics_device() ? SDL_RENDERER_PRESENTVSYNC : 0);
        renderer_.reset(SDL_CreateRenderer(window(), -1, static_cast<Uint32>(flags)));
    }
    if (!renderer_) throw NoDisplay(SDL_GetError());
    if (platform.has_window_frame) SDL_SetWindowMinimumSize(window(), 320, 180);
    SDL_SetRenderDrawBlendMode(renderer(), SDL_BLENDMODE_BLEND);
    SDL_StopTextInput();
}

Rect Display::pixels() const {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer(), &width, &height);
    return {0, 0, static_cast<float>(width), static_cast<float>(height)};
}

Point Display::to_pixels(Point point) const {
    int points = 0;
    int pixels = 0;
    SDL_GetWindowSize(window(), &points, nullptr);
    SDL_GetRendererOutputSize(renderer(), &pixels, nullptr);
    const float density = static_cast<float>(pixels) / static_cast<float>(std::max(points, 1));
    return {point.x * density, point.y * density};
}

void Display::set_full_screen(bool on) {
    if (on == ((SDL_GetWindowFlags(window()) & SDL_WINDOW_FULLSCREEN) != 0)) return;
    SDL_SetWindowFullscreen(window(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Display::set_text_field(const std::optional<SDL_Rect>& cursor) {
    if (cursor && (!text_cursor_ || SDL_RectEquals(&*cursor, &*text_cursor_) == SDL_FALSE)) {
        const auto points = [density = to_pixels({1, 1}).x](int pixels) {
            return whole(static_cast<float>(pixels) / density);
        };
        const SDL_Rect place{points(cursor->x), points(cursor->y), points(cursor->w), points(cursor->h)};
        SDL_SetTextInputRect(&place);
    }
    if (cursor.has_value() != text_cursor_.has_value()) (cursor ? SDL_StartTextInput : SDL_StopTextInput)();
    text_cursor_ = cursor;
}

void Display::allow_screensaver(bool plays_itself) const {
    const bool allowed = !plays_itself && !gamepads_.used_within(kGamepadHoldsScreensaverMs);
    if (allowed != (SDL_IsScreenSaverEnabled() == SDL_TRUE))
        (allowed ? SDL_EnableScreenSaver : SDL_DisableScreenSaver)();
}

std::int64_t Display::longest_wait(Delay delay) const {
    const bool focused = (SDL_GetWindowFlags(window()) & SDL_WINDOW_INPUT_FOCUS) != 0;
    return std::min(delay.value_or(SDL_MAX_SINT32), gamepads_.ms_between_looks(focused));
}

void Display::wait(Delay delay) const {
    const std::int64_t ms = longest_wait(delay);
    if (ms > 0) SDL_WaitEventTimeout(nullptr, static_cast<int>(ms));
    gamepads_.look();
}

bool Display::next_event(SDL_Event& event) {
    if (SDL_PollEvent(&event) == 0) return false;
    gamepads_.follow(event);
    return true;
}

void Display::wake() const {
    SDL_Event event{};
    event.type = SDL_USEREVENT;
    SDL_PushEvent(&event);
}

}  // namespace ssf::sdl
