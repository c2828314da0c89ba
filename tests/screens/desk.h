#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "compiler/base/files.h"
#include "compiler/base/process.h"
#include "compiler/driver/play/playable.h"
#include "runtime/sdl/shell.h"
#include "tests/screens/x_server.h"

namespace ssf::testing {

// It only writes down what it is given.
struct FakeSpeech : Speech {
    void say(const std::string& words, const std::string& /*language*/) override { said.push_back(words); }
    void hush() override {}
    bool busy() const override { return talking; }

    std::vector<std::string> said;
    bool talking = false;
};

// A story on disk and a player at its real window, who uses the X server's keyboard and mouse.
// Nothing here depends on how fast the machine is: each input waits until the window has dealt with it.
class Desk {
public:
    Desk();

    // Files of the story. Its resolution is 960x540 unless the manifest is written again.
    std::filesystem::path folder() const { return scratch_.path() / "история one"; }
    void write(const std::string& path, std::string_view bytes) const;
    void write_picture(const std::string& path, int width, int height,
                       const std::function<sdl::Color(sdl::Point)>& paint) const;
    void write_picture(const std::string& path, sdl::Color color) const;
    Playable compile(std::string_view script) const;

    // Opens the window, at the title screen or in the story. Text shows at once unless `typewriter`.
    void open(std::string_view script);
    void play(std::string_view script);
    // The same story and saves, in a new window.
    void reopen();
    bool is_open() const { return running_; }

    // Runs xdotool. The first lets the window take the events, and the second waits until it is still.
    void send(const Invocation& arguments);
    void act(const Invocation& arguments);
    // Keys are separated by spaces.
    void press(const std::string& keys);
    void type(std::string text);
    void click(const std::string& name);
    void point_at(const std::string& name);
    void press_pad(std::initializer_list<SDL_GameControllerButton> buttons);
    void click_at(double x, double y, int button = 1);
    void push(SDL_Event event);
    void settle();
    void run_until(const std::function<bool()>& done);

    sdl::Shell& shell() { return *shell_; }
    Game& game() { return shell_->game(); }
    // The text of the pause.
    std::string line();
    // The last control of that name that can be pressed.
    std::optional<sdl::Target> control(const std::string& name);
    bool offers(const std::string& name) { return control(name).has_value(); }
    bool shows(const std::string& words);
    // The name of the control that has the focus.
    std::string focused();
    // With the pointer out of the way.
    Screenshot look();
    Screenshot glance() { return take_screenshot(shell_->display().window()); }

    PlayerFlags flags;
    std::shared_ptr<Speech> speech;
    bool typewriter = false;

private:
    void start(bool title_screen);
    // In shares of the window.
    sdl::Point middle_of(const std::string& name);
    Invocation move_to(double x, double y);

    ScratchFolder scratch_;
    Playable story_;
    std::unique_ptr<sdl::Shell> shell_;
    bool running_ = false;
};

inline constexpr sdl::Color kRed{255, 0, 0}, kGreen{0, 255, 0}, kBlue{0, 0, 255};

// Scaling may round a channel by a little.
bool is_near(std::uint32_t pixel, sdl::Color color);

}  // namespace ssf::testing
