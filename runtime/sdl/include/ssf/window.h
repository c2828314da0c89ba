#pragma once

// Playing in a window.

#include <ssf/flags.h>
#include <ssf/game.h>
#include <ssf/speech.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace ssf {

namespace sdl {
class Shell;
}

// There is no display, or it refused a window.
class NoDisplay : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct WindowOptions {
    Setup setup;
    bool title_screen = true;  // `--start` leaves it out too.
    // Names the window and the folder of saves when the manifest does not. By default, the executable's name.
    std::string name;
    // The executable, beside which the assets lie when the flags name none.
    std::string program;
    // What self-voicing speaks through. By default, the system's.
    std::shared_ptr<Speech> speech{};
    // Where saves go unless `--saves` is given. By default, the user's data folder.
    std::shared_ptr<Storage> storage{};
};

// What a writer's window has and a release game lacks.
struct DeveloperHooks {
    // Runs a line typed into the console (F12), and returns what to print. It may call any method of the player.
    std::function<std::string(const std::string& line)> console;
    // Called on the window's thread, between frames, soon after wake().
    std::function<void()> on_wake;
};

// A story in a window, from the title screen to quitting. A process has one at a time.
class WindowPlayer {
public:
    // Throws NoDisplay, or std::invalid_argument if a flag does not fit the story. The story must outlive the player,
    // or last until reload() replaces it.
    WindowPlayer(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options = {});
    ~WindowPlayer();

    // Plays until the window is closed, and returns the exit status.
    int run();
    // The window follows whatever is done to it. It is the same object after reload().
    Game& game();

    // Adds the console, and the key (F2) that shows the pause's `file:line`.
    void enable_developer_tools(DeveloperHooks hooks);
    // Has DeveloperHooks::on_wake called. The only method that another thread may call.
    void wake();
    // Goes on at the same pause of a changed story, by way of a save in memory; the old story may then be freed.
    // If it throws (SaveError, or std::invalid_argument from the flags or the setup), the old story plays on.
    // A caller that has just made that save may pass it.
    LoadResult reload(const abi::Story& story, std::string_view save = {});
    // Reads pictures, sounds, fonts and the theme afresh.
    void reload_assets();
    // Shows text over the game, which plays on, until this is called with none.
    void show_diagnostics(std::string_view text);
    // Shows a short message for a few seconds.
    void notify(const std::string& message);

private:
    std::unique_ptr<sdl::Shell> shell_;
};

// All that a windowed game's `main` does: plays in a window, or headless when asked to or when there is no display.
// In a browser it returns at once, and the page plays on, so the story and all that `setup` refers to must be static.
int play(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options = {});

}  // namespace ssf
