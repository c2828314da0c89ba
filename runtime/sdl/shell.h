#pragma once

#include <ssf/window.h>

#include <atomic>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "runtime/sdl/display.h"
#include "runtime/sdl/interface.h"
#include "runtime/sdl/platform.h"
#include "runtime/sdl/saves.h"
#include "runtime/sdl/session.h"
#include "runtime/sdl/settings.h"
#include "runtime/sdl/sound/music.h"
#include "runtime/sdl/stage/footage.h"
#include "runtime/sdl/stage/stage_view.h"
#include "runtime/sdl/touch.h"
#include "runtime/sdl/ui/toasts.h"

namespace ssf::sdl {

// Owns every part of a window, and runs its loop: sleep, pass time, take input, draw if anything changed.
class Shell {
public:
    Shell(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options,
          const Platform* platform = &desktop_platform());
    Shell(const Shell&) = delete;
    ~Shell();

    // One turn of the loop, sleeping no longer than `longest`. False once the player has left.
    bool step(Delay longest = {});
    // For a loop that does its own sleeping: how long it may.
    std::int64_t idle_ms() const { return std::max<std::int64_t>(display_.longest_wait(sleep_time()), 0); }
    // Writes all that would be lost if the window closed now.
    void keep_all();
    // Whether nothing on screen will change without input.
    bool still() const;
    // Whether the story is waiting for a picture.
    bool loading() const { return loading_since_.has_value(); }
    // For how long, once that is worth a sign; else 0.
    std::int64_t long_loading_ms() const;
    bool opening_sounds() const { return mixer_.busy(); }
    std::uint64_t frames_drawn() const { return frames_drawn_; }
    void quit() { quitting_ = true; }
    void wake();

    const Platform& platform() const { return platform_; }
    bool is_touched() const { return platform_.is_touched(); }
    Session& session() { return session_; }
    Game& game() { return session_.game(); }
    Saves& saves() { return saves_; }
    Sounds& sounds() { return sounds_; }
    Images& images() { return images_; }
    StageView& stage() { return stage_; }
    const Footage& footage() const { return footage_; }
    const Display& display() const { return display_; }
    const Canvas& canvas() const { return canvas_; }
    const AssetFiles& files() const { return files_; }
    Interface& ui() { return ui_; }
    const Toasts& toasts() const { return toasts_; }
    const Theme& theme() const { return theme_; }
    const MenuWords& words() const { return words_; }
    // A change takes effect, and is stored, by itself.
    Settings& settings() { return settings_; }

    void start_game();
    // Ends a scene that plays aside, or else goes to the title.
    void leave_game();
    void play_aside(const std::string& scene, bool alone);

    void notify(Text message);
    void notify(const std::string& message) { notify(plain_text(message)); }
    // Shows a problem, and writes it to standard error, the first time that it occurs.
    void report(const std::string& problem);
    // The stage as it will be when the act is over.
    Surface thumbnail(int width);
    LoadResult reload(const abi::Story& story, std::string_view save = {});
    void reload_assets();
    const std::set<std::string>& reported() const { return reported_; }
    void forget_reports() { reported_.clear(); }
    void redraw() {
        dirty_ = true;
        laid_out_ = false;
    }

    // For developer tools. The first returns whether it used the gesture.
    std::function<bool(const Gesture&)> extra_gestures;
    Action on_wake;

private:
    // shell_input.cpp
    void take_events();
    void take(const SDL_Event& event);
    void take_window_event(const SDL_WindowEvent& event);
    void take_finger(const SDL_TouchFingerEvent& event);
    void act_on(const Gesture& gesture);

    // shell_drawing.cpp
    void lay_out();
    void fit_canvas();
    // Returns false, and keeps the one before, until all its files are ready.
    bool show(const Picture& picture);
    void render_stage();
    void draw_frame();

    Delay sleep_time() const;
    void pass_time(std::int64_t elapsed_ms);
    void follow_settings();
    void load_look();
    void update_sound();
    void after_first_frame();
    void store();

    Video video_;  // First, so that with no display nothing else is begun.
    const Platform& platform_;
    Session session_;
    Settings settings_, applied_, stored_;
    Display display_;
    AssetFiles files_;
    // It stops before anything that its jobs use, and so is reset first.
    std::unique_ptr<Loader> loader_;
    Images images_;
    Textures textures_;
    Mixer mixer_;
    Sounds sounds_;
    MusicPlayer music_;
    Fonts fonts_;
    Typesetter type_;
    Canvas canvas_;
    StageView stage_;
    Theme theme_;
    Footage footage_;
    MenuWords words_;
    Controls controls_;
    Kit kit_;
    Toasts toasts_;
    Saves saves_;
    Interface ui_;
    Touch touch_;
    std::set<std::string> reported_;

    std::string look_language_;
    bool sound_skipped_ = false;
    bool dirty_ = true, laid_out_ = false;
    std::uint64_t frames_drawn_ = 0;
    bool skip_held_ = false, quitting_ = false;
    std::atomic<bool> woken_ = false;
    // Moments on SDL's clock.
    std::int64_t now_ = 0;
    Delay change_due_, store_due_, loading_since_;
    std::uint64_t stored_serial_ = 0;
};

}  // namespace ssf::sdl
