#include "tests/screens/desk.h"

#include <SDL_image.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "compiler/driver/compile.h"
#include "runtime/sdl/media/pixels.h"

namespace ssf::testing {
namespace {

// Only a test that is going to fail waits this long.
constexpr Uint64 kPatienceMs = 60'000;

}  // namespace

bool is_near(std::uint32_t pixel, sdl::Color color) {
    const auto near = [&](unsigned shift, int wanted) {
        return std::abs(static_cast<int>(pixel >> shift & 0xFFU) - wanted) <= 6;
    };
    return near(16, color.r) && near(8, color.g) && near(0, color.b);
}

Desk::Desk() {
    use_own_x_server();
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("LANG", "C.UTF-8", 1);
    SDL_setenv("LANGUAGE", "", 1);
    SDL_setenv("XMODIFIERS", "@im=none", 1);
    flags.assets = folder().string();
    flags.saves = (scratch_.path() / "сохранения ü").string();
    flags.seed = 0;
    write("manifest.smf", "quest_name = A Test; resolution = 960x540;");
}

void Desk::write(const std::string& path, std::string_view bytes) const { write_if_changed(folder() / path, bytes); }

void Desk::write_picture(const std::string& path, int width, int height,
                         const std::function<sdl::Color(sdl::Point)>& paint) const {
    write(path, "");
    IMG_SavePNG(sdl::painted(width, height, paint).get(), (folder() / path).c_str());
}

void Desk::write_picture(const std::string& path, sdl::Color color) const {
    write_picture(path, 96, 54, [color](sdl::Point) { return color; });
}

Playable Desk::compile(std::string_view script) const {
    write("story.ssf", script);
    driver::StoryOptions options;
    options.path = folder().string();
    options.check.allow_missing_assets = true;
    driver::Compiled compiled = driver::compile(options);
    if (!compiled.story) throw std::runtime_error(render(compiled.diagnostics));
    return make_playable(std::move(*compiled.story));
}

void Desk::open(std::string_view script) {
    shell_.reset();
    story_ = compile(script);
    start(true);
}

void Desk::play(std::string_view script) {
    shell_.reset();
    story_ = compile(script);
    start(false);
}

void Desk::reopen() { start(true); }

void Desk::start(bool title_screen) {
    shell_.reset();
    run_program({"xdotool", "mousemove", "0", "0"});
    WindowOptions options;
    options.title_screen = title_screen;
    options.speech = speech;
    shell_ = std::make_unique<sdl::Shell>(*story_, flags, options);
    if (!typewriter) shell_->settings().text_speed = 1;
    running_ = shell_->step(0);
    send({"windowfocus", std::to_string(x_window_id(shell_->display().window()))});
    run_until([this] { return !shell_->loading(); });
}

void Desk::run_until(const std::function<bool()>& done) {
    const Uint64 began = SDL_GetTicks64();
    while (running_ && !done()) {
        if (SDL_GetTicks64() - began > kPatienceMs) throw std::runtime_error("the window never got there");
        running_ = shell_->step(20);
    }
}

void Desk::settle() {
    run_until([this] { return shell_->still(); });
}

void Desk::send(const Invocation& arguments) {
    Invocation command = {"xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    if (const Finished done = run_program(command); done.status != 0) throw std::runtime_error(done.output);
    sync_with_server(shell_->display().window());
    do {
        running_ = running_ && shell_->step(0);
        SDL_PumpEvents();
    } while (running_ && SDL_HasEvents(SDL_WINDOWEVENT, SDL_CONTROLLERBUTTONUP) == SDL_TRUE);
}

void Desk::act(const Invocation& arguments) {
    send(arguments);
    settle();
}

void Desk::press(const std::string& keys) {
    std::istringstream words(keys);
    for (std::string key; words >> key;) act({"key", "--delay", "4", key});
}

void Desk::type(std::string text) {
    // xdotool would press Linefeed.
    std::replace(text.begin(), text.end(), '\n', '\r');
    act({"type", "--delay", "12", "--", text});
}

void Desk::push(SDL_Event event) {
    SDL_PushEvent(&event);
    running_ = shell_->step(0);
    settle();
}

Invocation Desk::move_to(double x, double y) {
    SDL_Rect window{};
    SDL_GetWindowPosition(shell_->display().window(), &window.x, &window.y);
    SDL_GetWindowSize(shell_->display().window(), &window.w, &window.h);
    return {"mousemove", std::to_string(window.x + static_cast<int>(x * window.w)),
            std::to_string(window.y + static_cast<int>(y * window.h))};
}

void Desk::click_at(double x, double y, int button) {
    Invocation command = move_to(x, y);
    command.insert(command.end(), {"mousedown", std::to_string(button), "mouseup", std::to_string(button)});
    act(command);
}

std::optional<sdl::Target> Desk::control(const std::string& name) {
    std::optional<sdl::Target> found;
    for (sdl::Layer* layer : shell_->ui().layers().on_top()) {
        for (std::size_t at = 0; at < layer->pane.size(); ++at) {
            const Element* one = layer->pane.control(at);
            if (one != nullptr && one->can_press() && !layer->pane.place(at).hidden && one->text.plain() == name)
                found = {layer, at};
        }
    }
    return found;
}

sdl::Point Desk::middle_of(const std::string& name) {
    const std::optional<sdl::Target> target = control(name);
    if (!target) throw std::runtime_error("nothing on screen is named " + name);
    const SDL_Rect box = shell_->canvas().to_window(target->seen().rect);
    SDL_Point size{};
    SDL_GetWindowSize(shell_->display().window(), &size.x, &size.y);
    const auto share = [](int from, int length, int whole) {
        return (static_cast<float>(from) + static_cast<float>(length) / 2) / static_cast<float>(whole);
    };
    return {share(box.x, box.w, size.x), share(box.y, box.h, size.y)};
}

void Desk::click(const std::string& name) {
    const sdl::Point middle = middle_of(name);
    click_at(middle.x, middle.y);
}

void Desk::point_at(const std::string& name) {
    const sdl::Point middle = middle_of(name);
    act(move_to(middle.x, middle.y));
}

void Desk::press_pad(std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const SDL_GameControllerButton button : buttons) {
        SDL_Event event{.type = SDL_CONTROLLERBUTTONDOWN};
        event.cbutton.button = static_cast<Uint8>(button);
        push(event);
    }
}

std::string Desk::focused() {
    const std::optional<sdl::Target> now = shell_->ui().focus().get();
    return now && now->control() != nullptr ? now->control()->text.plain() : "";
}

bool Desk::shows(const std::string& words) {
    bool found = false;
    for (const sdl::Layer* layer : shell_->ui().layers().all()) {
        layer->pane.visit(
            [&](const Pane::Seen& seen) { found = found || layer->pane.element(seen.at).text.plain() == words; });
    }
    return found;
}

std::string Desk::line() { return game().pause() != nullptr ? game().pause()->text.plain() : "(no pause)"; }

Screenshot Desk::look() {
    act(move_to(0.002, 0.002));
    run_until([this] { return shell_->toasts().all().empty() && shell_->still(); });
    return glance();
}

}  // namespace ssf::testing
