#include "compiler/driver/play/commands/window.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "compiler/driver/play/console.h"

#ifdef SSF_WINDOW
#include <ssf/window.h>
#endif

namespace ssf::driver {

#ifdef SSF_WINDOW

namespace {

class WindowTheatre : private Theatre {
public:
    WindowTheatre(Playtest& playtest, Watcher& watcher, const PlayerFlags& flags, const WindowOptions& options)
        : playtest_(playtest),
          watcher_(watcher),
          window_(playtest.story(), flags, options),
          player_(window_.game(), {}, [this](std::string_view text) { hear(text); }),
          console_(player_, playtest, *this) {
        player_.notices = [this](std::string_view text) { hear(text); };
        window_.enable_developer_tools(
            {[this](const std::string& line) { return run_line(line); }, [this] { follow_edits(); }});
        watcher_.on_change([this] { window_.wake(); });
    }
    WindowTheatre(const WindowTheatre&) = delete;
    WindowTheatre& operator=(const WindowTheatre&) = delete;
    ~WindowTheatre() override { watcher_.on_change({}); }

    int run(const std::string& save) {
        if (!save.empty()) window_.game().load_from_bytes(save);
        return window_.run();
    }

private:
    Game& game() override { return window_.game(); }

    LoadResult replace(const abi::Story& story, std::string_view save) override {
        LoadResult result = window_.reload(story, save);
        player_.attach(window_.game());
        return result;
    }

    void show_diagnostics(const std::string& text, bool has_errors) override {
        if (std::exchange(printed_, text) != text) std::fputs(text.c_str(), stderr);
        window_.show_diagnostics(has_errors ? text : "");
    }

    // The player hears all of the game, and only what a command leads to is kept.
    void hear(std::string_view text) {
        if (heard_) *heard_ += text;
    }

    std::string run_line(const std::string& line) {
        heard_.emplace();
        // The window sets the pace, so the player must not run on to the next decision.
        player_.set_step(true);
        player_.resume();
        player_.enter(line.empty() ? ":step" : line.starts_with(':') ? line : ':' + line);
        return std::exchange(heard_, std::nullopt).value_or("");
    }

    void follow_edits() {
        const unsigned changes = watcher_.take();
        if ((changes & Watcher::assets) != 0) window_.reload_assets();
        if ((changes & Watcher::scripts) == 0) return;
        try {
            const auto result = playtest_.reload(*this);
            if (!result) return;
            playtest_.settle(*this);
            console_.add_story_commands();
            window_.notify(result->notices.empty() ? "Reloaded" : "Reloaded. " + result->notices[0]);
        } catch (const std::exception& error) {
            show_diagnostics(fmt::format("error: cannot reload: {}\n", error.what()), true);
        }
    }

    Playtest& playtest_;
    Watcher& watcher_;
    WindowPlayer window_;
    std::optional<std::string> heard_;
    Player player_;
    Console console_;
    std::string printed_;
};

}  // namespace

std::optional<int> run_in_window(const StoryOptions& story, Playtest& playtest, Watcher& watcher, PlayerFlags flags,
                                 const std::string& save) {
    if (flags.assets.empty()) flags.assets = story.folder().string();
    WindowOptions options;
    options.name = story.name();
    options.title_screen = save.empty();
    try {
        return WindowTheatre(playtest, watcher, flags, options).run(save);
    } catch (const NoDisplay& error) {
        fmt::print(stderr, "note: playing in the terminal: {}\n", error.what());
        return std::nullopt;
    }
}

#else

std::optional<int> run_in_window(const StoryOptions&, Playtest&, Watcher&, PlayerFlags, const std::string&) {
    fmt::print(stderr, "note: playing in the terminal: this ssfc was built without SDL\n");
    return std::nullopt;
}

#endif

}  // namespace ssf::driver
